// Each sentence has a `choice`: its state, and what the editor typed, even if it is unfinished.
const sentences = [];
const MARK = /⟦(\d+)[^⟧]*⟧/;

function add(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

function editable({ marks }, texts) {
  const label = (at) => `⟦${`${at + 1} ${marks[at].text.replaceAll("⟧", "")}`.trim()}⟧`;
  return texts.map((text, at) => text + (marks[at] ? label(at) : "")).join("");
}

// The texts between the marks, or null if a mark is missing or out of order.
function editedTexts({ marks, choice }) {
  const pieces = marks.length ? choice.text.trim().split(MARK) : [choice.text.trim()];
  const numbers = pieces.filter((_, at) => at % 2);
  const isWhole = numbers.join() === marks.map((_, at) => at + 1).join();
  return isWhole ? pieces.filter((_, at) => at % 2 === 0) : null;
}

const isBroken = (each) => each.choice.state === "edited" && !editedTexts(each);
const isUndecided = (each) => each.choice.state === "undecided";

function chosen(stretch) {
  if (stretch.choice?.state === "accepted") return stretch.proposed;
  if (stretch.choice?.state !== "edited") return null;
  const texts = editedTexts(stretch);
  return texts.every((text, at) => text === stretch.typed[at]) ? null : texts;
}

function show(sentence) {
  const { row, choice } = sentence;
  row.dataset.state = row.querySelector(".state").textContent = choice.state;
  for (const button of row.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.value === choice.state);
  }
  row.querySelector(".editor").hidden = choice.state !== "edited";
  const box = row.querySelector("textarea");
  if (box.value !== (choice.text ?? "")) box.value = choice.text ?? "";
  const marks = editable(sentence, sentence.typed.map(() => " "));
  row.querySelector(".problem").textContent = isBroken(sentence) ? `Keep, in order: ${marks}` : "";
}

function showProgress() {
  const changes = sentences.filter((each) => each.proposed);
  const left = changes.filter(isUndecided);
  const doubtful = left.filter((each) => each.doubts.length).length;
  document.querySelector("#progress").textContent =
    `${changes.length - left.length} of ${changes.length} decided` +
    (doubtful ? `, ${doubtful} doubtful left` : "");
}

// One key for each sentence, since another tab may be deciding on the others.
const keyOf = (sentence) => `${data.draft}-${sentence.row.id}`;

function choose(sentence, choice) {
  Object.assign(sentence.choice, choice);
  try {
    localStorage.setItem(keyOf(sentence), JSON.stringify(sentence.choice));
  } catch {
    // A browser may refuse storage to a local file. Then it must at least ask before closing.
    window.onbeforeunload = (event) => event.preventDefault();
  }
  show(sentence);
  showProgress();
}

function restore() {
  for (const sentence of sentences) {
    try {
      Object.assign(sentence.choice, JSON.parse(localStorage.getItem(keyOf(sentence))));
    } catch (error) {
      console.warn("No draft was restored.", error);
    }
    show(sentence);
  }
  showProgress();
}

function decide(sentence, state) {
  // Whoever accepts after editing means the edited version.
  if (state === "accepted" && sentence.choice.state === "edited") return;
  if (state !== "edited") return choose(sentence, { state: sentence.proposed ? state : "kept" });
  const start = (sentence.choice.state !== "rejected" && sentence.proposed) || sentence.typed;
  choose(sentence, { state, text: sentence.choice.text ?? editable(sentence, start) });
  sentence.row.querySelector("textarea").focus();
}

function move(from, step) {
  const changes = sentences.filter((each) => each.proposed || each === from);
  changes[from ? changes.indexOf(from) + step : 0]?.row.focus();
}

function save() {
  const broken = sentences.find(isBroken);
  if (broken) return broken.row.querySelector("textarea").focus();
  const left = sentences.filter(isUndecided).length;
  if (left && !confirm(`Undecided: ${left}. They will stay as in the original. Save?`)) return;
  for (const file of data.documents) {
    const href = URL.createObjectURL(finished(file, chosen));
    Object.assign(document.createElement("a"), { href, download: file.saveAs }).click();
  }
}

function addSentence(section, sentence) {
  const template = document.querySelector("template").content.firstElementChild;
  const row = section.appendChild(template.cloneNode(true));
  Object.assign(sentence, { row, choice: { state: sentence.proposed ? "undecided" : "kept" } });
  row.id = `s${sentences.push(sentence)}`;
  const text = Object.assign(row.querySelector(".text"), { id: `${row.id}-text` });
  row.setAttribute("aria-labelledby", text.id);
  for (const [kind, before, after] of sentence.changes) {
    const runs = kind === "same" ? [["span", before]] : [["del", before], ["ins", after]];
    for (const [tag, words] of runs) if (words.length) add(text, tag, words.join(" ")).after(" ");
  }
  row.classList.toggle("doubtful", sentence.doubts.length > 0);
  row.querySelector(".note").textContent = [
    sentence.doubts.length && `Doubtful: ${sentence.doubts.join("; ")}.`,
    sentence.kept && `Kept, as ${sentence.kept}.`,
    sentence.meaning !== null && `Meaning: ${sentence.meaning.toFixed(2)}.`,
  ].filter(Boolean).join(" ");
  row.querySelector(".help").textContent =
    "Enter goes on." + (sentence.marks.length ? " The ⟦marks⟧ hold links and formatting." : "");
  if (!sentence.proposed) {
    row.querySelector("[value=accepted]").remove();
    row.querySelector("[value=rejected]").textContent = "As typed";
  }
  row.addEventListener("input", ({ target }) => choose(sentence, { text: target.value }));
  row.addEventListener("click", ({ target }) => {
    if (target.matches("button")) decide(sentence, target.value);
  });
}

const main = document.querySelector("main");
for (const file of data.documents) {
  add(main, "h2", file.name);
  for (const { heading, stretches = [] } of file.parts.flatMap(([, part]) => part)) {
    if (heading) add(main, "h3", heading);
    const own = stretches.filter((each) => each.changes);
    const section = own.length && add(main, "section");
    for (const sentence of own) addSentence(section, sentence);
  }
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const current = sentences.find((each) => each.row.contains(event.target));
  const leave = () => current.row.focus();
  const goOn = () => move(current, 1);
  const settle = (state) => current && (decide(current, state), goOn());
  const keys = event.target.matches("textarea")
    ? { escape: leave, enter: () => isBroken(current) || (leave(), goOn()) }
    : {
        j: goOn,
        k: () => move(current, -1),
        a: () => settle("accepted"),
        r: () => settle("rejected"),
        e: () => current && decide(current, "edited"),
        s: save,
      };
  const action = keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("storage", restore);
document.querySelector("#save").addEventListener("click", save);
document.querySelector("#rest").addEventListener("click", () => {
  for (const each of sentences) if (isUndecided(each) && !each.doubts.length) decide(each, "accepted");
});
restore();
sentences.find(isUndecided)?.row.focus();
