// The preview empties a message while its pictures load, and then holds its top edge still, which pushes a
// panel's buttons off screen. Discord holds the bottom of the chat still, and so does this. It also
// zooms out in a short window, since the preview's own bars take room from the panel.
import "/simcord.js";

const PANEL_HEIGHT = 900, SMALLEST_ZOOM = 0.75, NARROW = 700;
const chat = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
let following = true, newest;

const styles = new CSSStyleSheet();
styles.replaceSync(`
  #channel-message-list { zoom: var(--zoom); }
  #channel-message-list .select-list { zoom: calc(1 / var(--zoom)); }
  .component-gallery .media-lightbox-trigger { width: 100%; }
  .gallery-image:not([src]) { content: linear-gradient(#111, #111); aspect-ratio: var(--first-shape, 8); }
  .component-gallery ~ .component-gallery .gallery-image:not([src]) { aspect-ratio: var(--later-shape, 8); }
`);
document.adoptedStyleSheets.push(styles);

// A picture that is loading keeps the room of the one before it.
messages.addEventListener("load", ({ target }) => {
  if (!target.matches(".gallery-image")) return;
  const which = target.matches(".component-gallery ~ .component-gallery *") ? "later" : "first";
  messages.style.setProperty(`--${which}-shape`, target.naturalWidth / target.naturalHeight);
}, { capture: true });

function follow() {
  const last = messages.lastElementChild?.dataset.messageId;
  following ||= last !== newest;
  newest = last;
  if (following) chat.scrollTop = chat.scrollHeight;
}

function fit() {
  const zoom = Math.min(1, Math.max(SMALLEST_ZOOM, chat.clientHeight / PANEL_HEIGHT));
  messages.style.setProperty("--zoom", chat.clientWidth < NARROW ? 1 : zoom);
}

chat.addEventListener("scroll", follow);
chat.addEventListener("scrollend", () => {
  following ||= chat.scrollHeight - chat.scrollTop - chat.clientHeight < 2;
});
for (const gesture of ["wheel", "touchmove"]) {
  chat.addEventListener(gesture, () => { following = false; }, { passive: true });
}
for (const gesture of ["pointerdown", "keydown"]) {
  document.addEventListener(gesture, (event) => {
    const scrolls = /^(Page|Home|Arrow|Tab)/.test(event.key);
    following = !scrolls && messages.lastElementChild?.contains(event.target);
  }, { capture: true });
}
new MutationObserver(follow).observe(messages, { subtree: true, attributeFilter: ["src"] });
new ResizeObserver(follow).observe(messages);
new ResizeObserver(() => { fit(); follow(); }).observe(chat);

// The preview words a relative time once, when it draws the message. Discord keeps it current.
const UNITS = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
const RELATIVE = /^(in|now|yesterday|tomorrow|last|next)\b| ago$/;
const relative = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
let wordedAt;

setInterval(() => {
  const now = window.simcordPreview.profile.presentationTime;
  if (now === wordedAt) return;
  wordedAt = now;
  for (const time of messages.querySelectorAll("time.discord-timestamp")) {
    if (!RELATIVE.test(time.textContent)) continue;
    const seconds = (Date.parse(time.dateTime) - Date.parse(now)) / 1000;
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    time.textContent = relative.format(Math.round(seconds / size), unit);
  }
}, 250);
