// The search box. Its index is large, so it is loaded when the box is first used.
"use strict";

const mostResults = 40;
const kindScores = { Glossary: 12, Lesson: 8, Manual: 7, Go: 0, GLSL: 0 };

addEventListener("DOMContentLoaded", () => setUpSearch(document.querySelector("search")));

function setUpSearch(box) {
  const input = box.querySelector("input");
  const results = box.querySelector(".results");
  let loaded;
  const update = async () => {
    await (loaded ??= loadIndex());
    const query = input.value.trim().toLowerCase();
    results.replaceChildren(...describe(find(query), query));
    results.hidden = query === "" || !box.contains(document.activeElement);
    results.scrollTop = 0;
  };
  input.addEventListener("focus", update);
  input.addEventListener("input", update);

  box.addEventListener("keydown", async (event) => {
    const stops = [input, ...results.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Escape") {
      event.preventDefault(); // It would clear the box.
      event.target.blur();
      results.hidden = true;
    } else if (event.key === "Enter" && event.target === input) {
      await update(); // The index may still be on its way.
      results.querySelector("a")?.click();
    }
  });
  addEventListener("click", ({ target }) => {
    if (target !== input) results.hidden = true;
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === input || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}

// The index declares topics, which search.go describes.
async function loadIndex() {
  await new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: "theme/index.js", onload })));
  for (const topic of topics) {
    topic.lowerTitle = topic.title.toLowerCase();
    topic.lowerAll = `${topic.title} ${topic.place} ${topic.text}`.toLowerCase();
  }
}

// Without its last s, a plural finds the singular too. A flag keeps its dash.
function wordsOf(query) {
  return (query.match(/(?<!\S)-\p{L}+|[\p{L}\p{N}_]+/gu) ?? []).map((word) => word.replace(/(?<=...)s$/, ""));
}

// Returns the topics that hold every word, the best first.
function find(query) {
  const words = wordsOf(query);
  if (words.length === 0) return [];
  const phrase = phraseOf(words);
  const wholeTitle = new RegExp(`^${words.join("s?\\W*")}s?$`);
  const score = ({ kind, lowerTitle, lowerAll }) => {
    const named = wholeTitle.test(lowerTitle) || query.endsWith(`.${lowerTitle}`); // as in gpu.Device
    const method = lowerTitle.endsWith(`.${query}`);
    const inTitle = words.filter((word) => lowerTitle.includes(word)).length / words.length;
    const mentions = lowerAll.match(phrase)?.length ?? 0;
    const asTyped = lowerAll.includes(query);
    return kindScores[kind] + 25 * named + 8 * method + 10 * inTitle + 12 * (mentions > 0) + Math.min(mentions, 8) + 6 * asTyped;
  };
  return topics
    .filter((topic) => words.every((word) => topic.lowerAll.includes(word)))
    .map((topic) => ({ topic, score: score(topic) }))
    .sort((a, b) => b.score - a.score)
    .map(({ topic }) => topic);
}

// Matches the words in order, from the start of a word.
function phraseOf(words) {
  return new RegExp(`(?<!\\p{L})${words.join("s?\\W*")}`, "giu");
}

function describe(found, query) {
  const words = wordsOf(query);
  const links = found.slice(0, mostResults).map((topic) => {
    const place = [topic.kind, topic.place].filter(Boolean).join(" · ");
    const link = element("a", element("b", ...marked(topic.title, words)), element("small", place), element("span", ...marked(excerpt(topic.text, words), words)));
    return Object.assign(link, { href: topic.link });
  });
  let count = found.length === 1 ? "1 result" : `${found.length} results`;
  if (found.length > mostResults) count = `The best ${mostResults} of ${count}`;
  if (found.length === 0) count = "Nothing in the book has all of those words.";
  return [Object.assign(element("p", count), { role: "status" }), ...links];
}

// Returns a line or two of a text, around the first place that matches.
function excerpt(text, words) {
  const [before, length] = [60, 200]; // letters
  let at = text.search(phraseOf(words));
  if (at < 0) at = Math.max(...words.map((word) => text.toLowerCase().indexOf(word))); // The rarest word tends to come last.
  const start = at > length / 2 ? text.indexOf(" ", at - before) + 1 : 0;
  return (start > 0 ? "… " : "") + text.slice(start, start + length) + (start + length < text.length ? " …" : "");
}

function marked(text, words) {
  return text.split(new RegExp(`((?:${words.join("|")})s?)`, "i")).map((piece, i) => (i % 2 === 1 ? element("mark", piece) : piece));
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
