// Added to SimCord's page, which loses its place whenever a tall board is redrawn. As in Discord,
// the channel stays at its newest message until the reader scrolls away.
{
  const channel = document.getElementById("channel-timeline");
  const atBottom = () => channel.scrollHeight - channel.scrollTop - channel.clientHeight < 8;
  let following = true;
  let touchedAt = -Infinity;

  const follow = () => {
    if (following && !atBottom()) channel.scrollTop = channel.scrollHeight;
  };
  const touched = () => (touchedAt = performance.now());
  for (const gesture of ["wheel", "touchmove", "keydown"]) {
    channel.addEventListener(gesture, touched, { passive: true });
  }
  // The scroll bar is the only part of the channel that is not one of its children.
  let dragging = false;
  channel.addEventListener("pointerdown", (event) => (dragging = event.target === channel));
  addEventListener("pointerup", () => (dragging = false));

  channel.addEventListener("scroll", () => {
    if (dragging || performance.now() - touchedAt < 500) following = atBottom();
    else if (atBottom()) following = true;
    follow();
  });
  new ResizeObserver(follow).observe(document.getElementById("channel-message-list"));
}
