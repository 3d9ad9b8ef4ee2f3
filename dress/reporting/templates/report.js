"use strict";

const PAGE = 20;
const byId = (id) => document.getElementById(id);
const testSets = JSON.parse(byId("output-data").textContent);
const all = (selector) => [...document.querySelectorAll(selector)];
const [controls, folds, links] = [all(".controls [id]"), all("details"), all("main a")];
let limit = PAGE;

// Text only ever enters the page as text nodes.
function element(tag, children, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// A piece is kept text, or a pair of the text taken out and the text put in.
const written = (pieces) => pieces.map((piece) => (Array.isArray(piece) ? piece[1] : piece)).join("");

function marked(piece) {
  if (!Array.isArray(piece)) return [piece];
  const [out, put] = piece.map((text) => text.trim());
  return [
    ...(out ? [element("span", [" ", element("del", [out]), " "], "out")] : []),
    ...(put ? [piece[1].startsWith(put) ? "" : " ", element("ins", [put])] : []),
  ];
}

// A hit may run over several pieces, and over what was taken out between them.
function markHits(cell, wanted) {
  const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) if (!walker.currentNode.parentNode.closest(".out")) nodes.push(walker.currentNode);
  const whole = nodes.map((node) => node.data).join("");
  const hits = [...whole.matchAll(wanted)].reverse();
  let start = 0;
  for (const node of nodes) {
    const end = start + node.length;
    for (const { index, 0: hit } of hits) {
      if (index >= end || index + hit.length <= start) continue;
      const range = new Range();
      range.setStart(node, Math.max(index, start) - start);
      range.setEnd(node, Math.min(index + hit.length, end) - start);
      range.surroundContents(element("mark", []));
    }
    start = end;
  }
}

function row(name, content, numbers) {
  const text = Object.assign(element("td", content, "text"), { dir: "auto" });
  return element("tr", [element("th", [name]), text, ...numbers.map((each) => element("td", [each], "number"))]);
}

function sentence(testSet, systems, index) {
  // A system's scores are pairs of a metric's name and its numbers. The first is SARI.
  const numbers = (system) => system.scores.map(([, values], place) => values[index].toFixed(place ? 3 : 1));
  const blank = systems[0].scores.map(() => "");
  const rows = [
    row(`Sentence ${index}`, [testSet.sources[index]], blank),
    row("First reference", [testSet.references[index]], blank),
    ...systems.map((system) => row(system.name, system.outputs[index].flatMap(marked), numbers(system))),
  ];
  return element("table", rows, "sentence");
}

function show() {
  const testSet = testSets[byId("test-set").selectedIndex];
  const chosen = byId("system").selectedIndex;
  const systems = chosen ? [testSet.systems[chosen - 1]] : testSet.systems;
  const typed = byId("search").value.trim();
  const wanted = new RegExp(typed.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "giu");
  const texts = (index) => [
    testSet.sources[index],
    testSet.references[index],
    ...systems.map((system) => written(system.outputs[index])),
  ];
  const order = Number(byId("order").value); // a metric's place, from 1; negative for highest first
  const total = (index) => systems.reduce((sum, system) => sum + system.scores[Math.abs(order) - 1][1][index], 0);
  const found = [...testSet.sources.keys()]
    .filter((index) => texts(index).some((text) => text.search(wanted) >= 0))
    .sort((a, b) => order && order * (total(a) - total(b)));

  const held = testSet.sources.length;
  const cut = held < testSet.total ? `, which are the first of ${testSet.total}` : "";
  byId("found").textContent = `${found.length} of ${held} sentences${cut}.`;
  byId("sentences").replaceChildren(...found.slice(0, limit).map((i) => sentence(testSet, systems, i)));
  if (typed) for (const cell of byId("sentences").querySelectorAll(".text")) markHits(cell, wanted);
  byId("more").hidden = found.length <= limit;
}

function listSystems() {
  const before = byId("system").value;
  const names = ["all systems", ...testSets[byId("test-set").selectedIndex].systems.map((s) => s.name)];
  byId("system").replaceChildren(...names.map((name) => new Option(name, name, false, name === before)));
}

function openTarget(hash) {
  const target = byId(hash.slice(1));
  if (target?.tagName === "DETAILS") target.open = true;
}

// For Back. A browser keeps only a distance from the top, which is wrong once anything above has
// opened, and on coming from another page it builds this one anew.
function remember(link) {
  const state = {
    values: controls.map((control) => control.value),
    limit,
    open: folds.filter((fold) => fold.open).map((fold) => fold.id),
    link: links.indexOf(link),
    top: link?.getBoundingClientRect().top,
  };
  history.replaceState(state, "");
}

function restore() {
  controls.forEach((control, index) => {
    control.value = history.state.values[index];
    if (control.selectedIndex < 0) control.selectedIndex = 0; // the report was made again
    listSystems();
  });
  for (const fold of folds) fold.open = history.state.open.includes(fold.id);
  limit = history.state.limit;
}

function returnToLink() {
  const { link, top } = history.state ?? {};
  if (links[link]) scrollBy(0, links[link].getBoundingClientRect().top - top);
}

byId("test-set").append(...testSets.map((testSet) => new Option(testSet.title)));
byId("test-set").addEventListener("input", listSystems);
document.querySelector(".controls").addEventListener("input", () => {
  limit = PAGE;
  show();
  remember();
});
byId("more").addEventListener("click", () => {
  limit += 5 * PAGE;
  show();
  remember();
});
addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (target.closest("summary")) setTimeout(remember);
  if (!link) return;
  remember(link);
  openTarget(link.hash);
});
addEventListener("hashchange", () => {
  if (history.state) return returnToLink();
  openTarget(location.hash);
  remember();
});
listSystems();
openTarget(location.hash);
if (history.state) restore();
show();
