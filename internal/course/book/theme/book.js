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
  all(".pinned-outline").forEach(setUpOutline);
  markLines();
});
addEventListener("copy", copyCode);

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
  slider.addEventListener("click", drag);

  // A finger may only mean to scroll, so it drags once it has clearly moved sideways.
  const leastSwipePixels = 10;
  let pressed, dragging;
  slider.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    slider.setPointerCapture(event.pointerId);
    pressed = event;
    dragging = event.pointerType === "mouse";
    if (dragging) drag(event);
  });
  slider.addEventListener("pointermove", (event) => {
    if (!slider.hasPointerCapture(event.pointerId)) return;
    dragging ||= Math.abs(event.clientX - pressed.clientX) > Math.max(leastSwipePixels, Math.abs(event.clientY - pressed.clientY));
    if (dragging) drag(event);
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

// A selection of code is copied as one version of the file, with any lines that are folded away inside it.
// That is the new version, unless the selection is in the old column or holds only deleted lines.
function copyCode(event) {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const holder = range.commonAncestorContainer;
  const code = (holder instanceof Element ? holder : holder.parentElement).closest(".lines, .diffs");
  if (!code) return;
  const pieces = [...code.querySelectorAll(".line")]
    .filter((line) => range.intersectsNode(line))
    .map((line) => ({ old: line.matches(".old"), text: selectedPart(line, range) }))
    .filter(({ text }) => text !== "");
  if (pieces.length === 0) return;
  const old = code.closest("[data-side=old]") !== null || pieces.every((piece) => piece.old);
  event.clipboardData.setData("text/plain", pieces.filter((piece) => piece.old === old).map(({ text }) => text).join(""));
  event.preventDefault();
}

function selectedPart(line, selected) {
  const part = new Range();
  part.selectNodeContents(line);
  if (line.contains(selected.startContainer)) part.setStart(selected.startContainer, selected.startOffset);
  if (line.contains(selected.endContainer)) part.setEnd(selected.endContainer, selected.endOffset);
  return part.toString();
}

// A link to a file may name ranges of its lines, as ?lines=3-7,11-20.
function markLines() {
  const lines = all(".file .line[id]");
  for (const range of new URLSearchParams(location.search).get("lines")?.split(",") ?? []) {
    const [first, last] = range.split("-").map(Number);
    lines.slice(first - 1, last).forEach((line) => line.classList.add("marked"));
  }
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
  rememberFolds();

  // A link to a file unfolds it.
  for (const link of all(".overview a[data-change], .diffs a.next")) {
    link.addEventListener("click", () => (targetOf(link).open = true));
  }
  // A pinned header stays where it is when its file folds, so that the next file comes up under it.
  for (const header of all(".diffs > details > summary")) {
    header.addEventListener("click", ({ target }) => {
      if (!target.closest("a")) scrollBy(0, header.parentElement.getBoundingClientRect().top - header.getBoundingClientRect().top + header.parentElement.clientTop);
    });
  }
  // Side by side, a selection stays in the column where it began.
  diffs.addEventListener("pointerdown", ({ target }) => {
    const inOldColumn = target.closest(".old") && getComputedStyle(target.closest(".same, .edit")).display === "grid";
    diffs.dataset.side = inOldColumn ? "old" : "new";
  });
}

// Back and Reload bring a diff back as it was left. A link opens it afresh.
function rememberFolds() {
  const key = `cairn-folds ${location.pathname}`;
  const [buttons, folds] = [all(".tools button"), all("main details")];
  try {
    const left = JSON.parse(sessionStorage.getItem(key));
    if (left && performance.getEntriesByType("navigation")[0].type !== "navigate") {
      buttons.forEach((button, i) => left.pressed[i] && button.click());
      folds.forEach((fold, i) => (fold.open = left.open[i] ?? fold.open));
    }
    addEventListener("pagehide", () => {
      const pressed = buttons.map((button) => button.getAttribute("aria-pressed") === "true");
      sessionStorage.setItem(key, JSON.stringify({ pressed, open: folds.map((fold) => fold.open) }));
    });
  } catch {
    // As in restoreTheme.
  }
}

function targetOf(link) {
  return document.getElementById(decodeURIComponent(link.hash.slice(1)));
}

// Marks, in both outlines, the last section whose heading has risen into the top third of the window.
function setUpOutline(pinned) {
  const links = all("a[data-level]");
  const mark = () => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= root.scrollHeight - 1; // the last ones can rise no further
    const current = links.findLast((link) => targetOf(link).getBoundingClientRect().top < innerHeight / (atEnd ? 1 : 3));
    links.forEach((link) => link.classList.toggle("current", link.hash === current?.hash));
    pinned.querySelector(".here").textContent = current?.textContent ?? "";
  };
  addEventListener("scroll", mark, { passive: true });
  addEventListener("click", ({ target }) => (pinned.open &&= target.closest(".pinned-outline summary") !== null));
  mark();
}
