// Added to SimCord's page, which writes "in 60 seconds" once. Discord counts it down.
setInterval(() => {
  const relative = new Intl.RelativeTimeFormat("en-GB");
  for (const time of document.querySelectorAll("time.discord-timestamp")) {
    if (!/second|minute/.test(time.textContent)) continue;
    const seconds = Math.round((Date.parse(time.dateTime) - Date.now()) / 1000);
    time.firstChild.data =
      Math.abs(seconds) <= 60
        ? relative.format(seconds, "second")
        : relative.format(Math.round(seconds / 60), "minute");
  }
}, 250);
