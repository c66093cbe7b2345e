// Added to SimCord's page, which redraws an edited message before it has fetched the new picture.
// The picture that has just gone stands in until then.
{
  const loaded = (picture) => picture.naturalWidth > 0;
  const picturesIn = (node) => [...(node.querySelectorAll?.("img.attachment-image") ?? [])];

  new MutationObserver((changes) => {
    const gone = changes
      .flatMap((change) => [...change.removedNodes].flatMap(picturesIn))
      .filter((picture) => loaded(picture) && !picture.isConnected);
    const coming = changes
      .flatMap((change) => [...change.addedNodes].flatMap(picturesIn))
      .filter((picture) => !loaded(picture) && picture.isConnected);
    for (const picture of new Set(coming)) {
      picture.dataset.message = picture.closest("[data-message-id]")?.dataset.messageId;
      const own = gone.findIndex((old) => old.dataset.message === picture.dataset.message);
      // A board that moves down the channel is a new message.
      const [old] = gone.splice(own, 1);
      if (!old) continue;
      old.alt = "";
      old.classList.add("stand-in");
      picture.closest(".attachment-media").append(old);
      picture.addEventListener("load", () => old.remove());
    }
  }).observe(document.body, { childList: true, subtree: true });
}
