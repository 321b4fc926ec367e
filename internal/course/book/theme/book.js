// All that moves in the book. Without it the pages can still be read.
"use strict";

const root = document.documentElement;
const all = (selector) => [...document.querySelectorAll(selector)];

// This much runs before the first paint, so that a page never flashes in the wrong theme.
root.classList.add("script");
restoreTheme();
addEventListener("pageshow", restoreTheme); // Back brings a page back as it was left

addEventListener("DOMContentLoaded", () => {
  document.querySelector("button.theme").addEventListener("click", switchTheme);
  all(".slider").forEach(setUpSlider);
  all("button.copy").forEach(setUpCopyButton);
  all(".diffs").forEach(setUpDiffs);
  followOutline();
});

function restoreTheme() {
  try {
    root.dataset.theme = localStorage.getItem("cairn-theme") ?? "";
  } catch {
    // A browser may deny storage to files. The switch then lasts for one page.
  }
}

// Switching back to what the system prefers goes back to following the system.
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = other === system ? "" : other;
  try {
    localStorage.setItem("cairn-theme", root.dataset.theme);
  } catch {
    // As in restoreTheme.
  }
}

// The hidden range input serves keys and screen readers. Pointers are handled
// here, since some phones let a range be dragged only by its thumb.
function setUpSlider(slider) {
  const range = slider.querySelector("input");
  const show = (percent) => slider.style.setProperty("--split", `${percent}%`);
  const drag = (event) => {
    const box = slider.getBoundingClientRect();
    const percent = Math.min(Math.max((100 * (event.clientX - box.left)) / box.width, 0), 100);
    range.value = percent;
    show(percent);
  };
  range.addEventListener("input", () => show(range.value));
  slider.addEventListener("mousedown", (event) => event.preventDefault()); // it would take the focus
  slider.addEventListener("click", drag);
  slider.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    slider.setPointerCapture(event.pointerId);
    range.focus({ preventScroll: true, focusVisible: false });
    if (event.pointerType === "mouse") drag(event); // a finger may only mean to scroll
  });
  slider.addEventListener("pointermove", (event) => {
    if (slider.hasPointerCapture(event.pointerId)) drag(event);
  });
}

// A Copy button takes all the code in its box, without the lines that an edit deletes.
function setUpCopyButton(button) {
  const shownMilliseconds = 1500;
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    const lines = [...button.closest(".code, .file").querySelectorAll(".line:not(.old)")];
    const code = lines.map((line) => line.textContent).join("");
    // Without its last line break, a command that is pasted into a terminal waits for Enter.
    const copied = navigator.clipboard.writeText(button.closest("[data-language=sh]") ? code.trimEnd() : code);
    button.textContent = await copied.then(() => "Copied", () => "Not copied");
    setTimeout(() => (button.textContent = "Copy"), shownMilliseconds);
  });
}

function setUpDiffs(diffs) {
  const toggle = (selector, act) =>
    document.querySelector(selector).addEventListener("click", ({ currentTarget: button }) => {
      const pressed = button.getAttribute("aria-pressed") !== "true";
      button.setAttribute("aria-pressed", pressed);
      act(pressed);
    });
  toggle("button.unify", (pressed) => diffs.classList.toggle("split", !pressed));
  toggle("button.fold", (pressed) => all(".diffs > details").forEach((file) => (file.open = !pressed)));

  // A link in the list unfolds its file.
  for (const link of all(".overview a[data-change]")) {
    link.addEventListener("click", () => (targetOf(link).open = true));
  }
  // A selection stays in the column where it began, so that what is copied is code.
  diffs.addEventListener("pointerdown", ({ target }) => (diffs.dataset.side = target.closest(".old") ? "old" : "new"));
}

function targetOf(link) {
  return document.getElementById(decodeURIComponent(link.hash.slice(1)));
}

// Marks the last section whose heading has risen into the top third of the window.
function followOutline() {
  const links = all(".outline a");
  const mark = () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= root.scrollHeight - 1; // the last ones can rise no further
    const current = links.findLast((link) => targetOf(link).getBoundingClientRect().top < innerHeight / (atEnd ? 1 : 3));
    links.forEach((link) => link.classList.toggle("current", link === current));
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}
