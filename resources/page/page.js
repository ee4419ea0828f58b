// The students' page. Python has made every sentence, picture and verdict beforehand
// (app/handouts/page); this script shows them, looks answers up and keeps the student's place.

const { document } = globalThis;
const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

const settings = JSON.parse($("#settings").textContent);
const packedProblems = all("script.problem");
const manyProblems = packedProblems.length > 1;
const SIGNS = { right: "✓", wrong: "✗", unclear: "?" };

/** The open problem, if any. */
let problem = null;
/** Language, problem number, mode, method and beat. */
let view = {};
/** The student's answers so far under the method in view, and where those have led. */
let work = null;

// Storage

const inMemory = new Map();
let storageWorks = true;

function recall(key) {
  try {
    return inMemory.get(key) ?? JSON.parse(localStorage.getItem(`dendrostep ${key}`));
  } catch {
    return null;
  }
}

function keep(key, value) {
  try {
    localStorage.setItem(`dendrostep ${key}`, JSON.stringify(value));
  } catch {
    inMemory.set(key, value);
    storageWorks = false;
  }
}

// Showing what Python made

const worded = () => problem.languages[view.language];
const piece = (number) => problem.pieces[number];

function word(name, values = {}) {
  return settings.words[view.language][name].replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** Only pieces, in which Python has escaped every label, are ever set as HTML. */
function show(selector, number) {
  const target = $(selector);
  const scrolled = target.querySelector(".table")?.scrollLeft ?? 0;
  target.innerHTML = piece(number) ?? "";
  for (const table of target.querySelectorAll(".table")) table.scrollLeft = scrolled;
}

/** A live region is read out whenever it is set, so one that has not changed is left alone. */
function announce(selector, html) {
  if ($(selector).innerHTML !== html) $(selector).innerHTML = html;
}

function showPicture(selector, [heading, drawing]) {
  const target = $(selector);
  target.innerHTML = piece(heading) + piece(drawing);
  target.lastElementChild.setAttribute("role", "img");
  target.lastElementChild.setAttribute("aria-label", target.firstElementChild.textContent);
}

/** Scroll a wide table sideways to the cell, without moving the page. */
function reveal(cell) {
  if (!cell) return;
  const box = cell.closest(".table");
  const [inner, outer] = [cell.getBoundingClientRect(), box.getBoundingClientRect()];
  if (
    inner.left < outer.left + cell.parentElement.cells[0].offsetWidth || inner.right > outer.right
  ) {
    box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
}

/** A table fades out at its edge while there is more to scroll to. */
function markScrolling() {
  for (const box of all(".table, .formula")) {
    box.classList.toggle("more", box.scrollLeft + box.clientWidth < box.scrollWidth - 2);
    if (box.scrollWidth > box.clientWidth && !box.querySelector("button")) box.tabIndex = 0;
  }
}

// The replay

function showReplay() {
  const { beats } = worded().methods[view.method];
  const beat = beats[view.beat];
  $("#replay").dataset.stage = beat.stage;
  announce("#narration", piece(beat.sentence));
  show("#replay-matrix", beat.matrix);
  show("#replay-formula", beat.formula);
  showPicture("#replay-dendrogram", beat.dendrogram);
  showPicture("#replay-points", beat.points);
  reveal($("#replay-matrix td.mark.new") ?? $("#replay-matrix td.d_ab"));
  const place = { number: view.beat + 1, count: beats.length };
  Object.assign($("#beat"), { max: place.count, value: place.number });
  $("#beat").setAttribute("aria-valuetext", word("step", place));
  $("#count").textContent = `${place.number} / ${place.count}`;
  $("#previous").setAttribute("aria-disabled", place.number === 1);
  $("#next").setAttribute("aria-disabled", place.number === place.count);
}

function goToBeat(beat) {
  const last = worded().methods[view.method].beats.length - 1;
  change({ beat: Math.min(Math.max(beat, 0), last) });
}

// Looking answers up

/** One plain number in ASCII, with how many decimals it has; or null. */
function readNumber(typed) {
  const text = typed.normalize("NFKC").trim().replace(/[,、。]/, ".").replace(/[−ー]/g, "-");
  const match = /^[-+]?(?=\.?\d)\d*\.?(\d*)(?:e([-+]?\d{1,2}))?$/i.exec(text);
  if (!match) return null;
  const decimals = Math.max(match[1].length - Number(match[2] ?? 0), 0);
  return { text, value: Number(text), decimals };
}

function lookUp(blank, { value, decimals }) {
  const list = Math.min(decimals, blank.outcomes.length - 1);
  const band = piece(blank.starts)[list].findLastIndex((start) => start <= value);
  return blank.outcomes[list][Math.max(band, 0)];
}

/** A walk through the answer table. Its answers are all that is stored. */
class Work {
  constructor({ answers, firstDistances, hints }) {
    this.table = worded().methods[view.method].practice;
    this.firstDistances = Boolean(firstDistances && this.table.firstDistances);
    this.answers = [];
    /** Each answer's line in the answers file, its verdict and its kind of mistake. */
    this.marks = [];
    this.merges = 0;
    this.tree = this.table.tree;
    this.position = this.table.positions[0];
    this.begin(this.firstDistances ? this.table.firstDistances : null);
    for (const answer of Array.isArray(answers) ? answers : []) this.give(answer);
    this.hints = Math.min(Number(hints) || 0, this.task?.hints.length ?? 0);
  }

  /** The cell to be typed, or the matrix to pick from; nothing once the tree is finished. */
  get task() {
    return this.blank ?? this.position;
  }

  get blank() {
    return this.row?.blanks[this.filled];
  }

  begin(row) {
    this.row = row;
    this.filled = 0;
    if (row) {
      this.tree = row.tree;
      this.position = this.table.positions[row.then];
    }
  }

  /** Marks a typed number, or a pair as "row,column". False if it is no answer to the task. */
  give(answer) {
    const { blank } = this;
    const number = blank && readNumber(String(answer));
    const pick = blank ? null : this.position?.picks[answer];
    if (!number && !pick?.line) return false;
    const [verdict, message, kind, names] = piece(pick ? pick.outcome : lookUp(blank, number));
    const accepted = verdict === "right" && Boolean(blank ?? pick.row);
    const line = pick ? pick.line : blank.line + number.text;
    this.answers.push(answer);
    this.marks.push({ line, verdict, message, kind, names, accepted, answer, blank, number });
    if (accepted) this.hints = 0;
    if (accepted && blank) this.filled += 1;
    if (accepted && pick) {
      this.merges += 1;
      this.begin(pick.row);
    }
    return true;
  }

  /** The last answer, if the student has not got past it. */
  get refused() {
    return this.marks.at(-1)?.accepted === false ? this.marks.at(-1) : null;
  }
}

const workKey = () => `work ${problem.id} ${view.method}`;

function keepWork() {
  const { answers, firstDistances, hints } = work;
  keep(workKey(), { answers, firstDistances, hints });
  showPractice();
  markScrolling();
}

function startAgain(firstDistances) {
  work = new Work({ firstDistances });
  $("#value").value = "";
  keepWork();
}

// Practice

const matrixCell = ([row, column]) => $("#practice-matrix table").rows[row]?.cells[column];

function spoken([row, column]) {
  const [a, b, value] = [[row, 0], [0, column], [row, column]].map((at) =>
    matrixCell(at).textContent
  );
  return `${word("pair", { a, b })}: ${value}`;
}

function outline(place, role) {
  matrixCell(place).className = `mark ${role}`;
}

function showBlank() {
  const { row, blank, filled, hints, refused } = work;
  show("#practice-matrix", row.matrix);
  for (const done of row.blanks.slice(0, filled)) {
    for (const place of done.places) matrixCell(place).textContent = done.value;
  }
  for (const [down, across, role] of hints ? blank.sources : []) outline([down, across], role);
  outline(blank.places[0], refused?.verdict ?? "cursor");
  reveal(matrixCell(blank.places[0]));
  $("#cell-name").textContent = `${blank.name} =`;
}

function showPairs() {
  const { position, hints, refused } = work;
  show("#practice-matrix", position.matrix);
  for (const pair of Object.keys(position.picks)) {
    const place = pair.split(",");
    for (const [down, across] of [place, [place[1], place[0]]]) {
      const cell = matrixCell([down, across]);
      const button = element("button", cell.textContent, {
        type: "button",
        value: pair,
        tabIndex: -1,
      });
      button.setAttribute("aria-label", spoken([down, across]));
      cell.replaceChildren(button);
    }
  }
  const tried = refused?.answer.split(",");
  if (tried) outline(tried, refused.verdict === "right" ? "tie" : refused.verdict);
  const pointed = (hints > 1 || refused?.verdict === "right") && position.usual;
  if (pointed) outline(pointed, "d_ab");
  const entrance = matrixCell(pointed || tried || [1, 2]);
  entrance.firstChild.tabIndex = 0;
  reveal(entrance);
}

function showFeedback(verdict, opening, ...rest) {
  const sign = element("span", `${SIGNS[verdict]} `, { className: verdict, ariaHidden: "true" });
  $("#feedback").replaceChildren(
    sign,
    element("span", opening, { className: verdict }),
    " ",
    ...rest,
  );
  $("#feedback").dataset.verdict = verdict;
}

function showLastMark() {
  const last = work.marks.at(-1);
  if (!last) {
    $("#feedback").replaceChildren(element("span", word("instructions"), { className: "quiet" }));
    delete $("#feedback").dataset.verdict;
    return;
  }
  const { verdict, message, accepted, blank, number } = last;
  if (verdict === "unclear") {
    showFeedback(verdict, blank ? word("perhaps", { value: number.text }) : "", message);
  } else if (verdict !== "right") {
    showFeedback(
      verdict,
      blank ? word("wrongValue", { value: number.text }) : word("wrongPair"),
      message,
    );
  } else if (!accepted) {
    showFeedback(verdict, word("right"));
    $("#feedback").insertAdjacentHTML("beforeend", piece(work.position.leftOut));
  } else {
    const differs = blank && number.value !== Number(blank.value);
    showFeedback(verdict, differs ? word("rightAs", blank) : word("right"));
  }
}

function showSummary() {
  const counts = new Map();
  for (const { kind } of work.marks) if (kind) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const lines = [...counts].map(([kind, count]) => element("li", word("tally", { kind, count })));
  $("#summary ul").replaceChildren(...lines);
  $("#summary").hidden = !counts.size;
  $("#done").textContent = word("merges", { done: work.merges, count: problem.items - 1 });
  $("#download").disabled = $("#restart").disabled = !work.marks.length;
  $("#download").classList.toggle("primary", !work.task);
  $("#storage").textContent = word(storageWorks ? "kept" : "notKept");
  return counts.size;
}

function showPractice() {
  const { task, blank, hints, merges } = work;
  const ending = element("span", word(showSummary() ? "finished" : "flawless"), {
    className: "right",
  });
  announce("#prompt", task ? piece(task.prompt) : ending.outerHTML);
  showPicture("#practice-dendrogram", work.tree);
  $("#answer").hidden = !blank;
  $("#hint").hidden = !task;
  $("#hint").setAttribute("aria-disabled", hints === task?.hints.length);
  $("#practice-data").hidden = !blank || merges > 0;
  $("#first-distances").hidden = !work.table.firstDistances ||
    work.marks.some((mark) => mark.accepted);
  $("#first-distances input").checked = work.firstDistances;
  show("#practice-data", worded().data);
  if (blank) showBlank();
  else if (task) showPairs();
  else show("#practice-matrix", work.row.matrix);
  // A screen reader is told which cells the first hint outlines.
  const outlined = hints === 1 && (blank?.sources ?? []).map(spoken).join(". ");
  const aloud = outlined ? element("span", ` ${outlined}`, { className: "aloud" }).outerHTML : "";
  announce("#hints", hints ? piece(task.hints[hints - 1]) + aloud : "");
  showLastMark();
}

function focusTask() {
  const target = work.blank ? $("#value") : $('#practice-matrix button[tabindex="0"]');
  (target ?? $("#prompt")).focus();
  if (work.refused) $("#feedback").scrollIntoView({ block: "nearest" });
}

function answer(given) {
  if (!work.give(given)) {
    if (given.trim()) showFeedback("unclear", word("notANumber"));
    return;
  }
  if (!work.refused) $("#value").value = "";
  keepWork();
  focusTask();
  if (work.blank) $("#value").select();
}

function hint() {
  work.hints = Math.min(work.hints + 1, work.task.hints.length);
  keepWork();
  $("#hints").scrollIntoView({ block: "nearest" });
}

/** The arrow keys move among the matrix's buttons, over the diagonal. */
function moveInMatrix(event) {
  const step =
    { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  const cell = event.target.closest("td");
  if (!step || !cell) return;
  event.preventDefault();
  const away = (by) =>
    matrixCell([cell.parentElement.rowIndex + by * step[0], cell.cellIndex + by * step[1]]);
  const button = away(1)?.querySelector("button") ?? away(2)?.querySelector("button");
  if (!button) return;
  event.target.tabIndex = -1;
  button.tabIndex = 0;
  button.focus();
}

// The answers file

/** In quotes, and never a formula to a spreadsheet. */
function csvCell(text) {
  return `"${text.replace(/^(?=[=+\-@])/, "'").replaceAll('"', '""')}"`;
}

/** The work as it stands. Tries that the student has got past are kept as remarks. */
function answersFile(name) {
  const tried = ({ names, line }) => `# tried (${names}) ${line.replace(/\s/g, " ")}`;
  const lines = work.marks.map((mark) =>
    mark.accepted || mark === work.refused ? mark.line : tried(mark)
  );
  const heading = [problem.header, `# name,${csvCell(name)},,`];
  return `\uFEFF${[...heading, ...lines].join("\n")}\n${problem.closingLines[view.method]}`;
}

function download() {
  const name = $("#name").value.trim();
  const parts = ["answers", problem.code || view.method, name.replace(/[^\p{L}\p{N}]+/gu, "-")];
  const href = URL.createObjectURL(new Blob([answersFile(name)], { type: "text/csv" }));
  element("a", "", { href, download: `${parts.filter(Boolean).join("-")}.csv` }).click();
}

// The frame

function showChoices() {
  const methods = Object.entries(worded().methods);
  if (!$("#methods").children.length) {
    $("#methods").append(
      ...methods.map(([value]) => element("button", "", { type: "button", value })),
    );
  }
  for (const button of all("#methods button")) {
    button.textContent = worded().methods[button.value].name;
  }
  for (const button of all(".choice button")) {
    button.setAttribute("aria-pressed", [view.mode, view.method].includes(button.value));
  }
  $("#methods").hidden = view.mode === "practise" && methods.some(([, method]) => !method.practice);
  for (const key of all(".key")) {
    key.hidden = !worded().key.length;
    key.replaceChildren();
    for (const [letter, label] of worded().key) {
      key.appendChild(element("div")).append(element("dt", letter), element("dd", label));
    }
  }
}

function otherLanguage() {
  return Object.keys(settings.words).find((code) => code !== view.language);
}

function showFrame() {
  document.documentElement.lang = view.language;
  for (const each of all("[data-word]")) each.textContent = word(each.dataset.word);
  for (const each of all("[data-label]")) each.setAttribute("aria-label", word(each.dataset.label));
  const lang = otherLanguage();
  Object.assign($("#language"), { lang, textContent: settings.words[lang].language });
  $("#ask-number").textContent = word("askNumber", { count: packedProblems.length });
  $("#chooser").hidden = Boolean(problem);
  $("#choices").hidden = !problem;
  $("#change").hidden = !problem || !manyProblems;
  for (const mode of all(".mode")) mode.hidden = !problem || mode.id !== view.mode;
  $("#title").textContent = settings.heading || (problem ? worded().title : word("practise"));
  $("#change").textContent = word("number", view);
  $("#change").setAttribute("aria-label", `${word("number", view)}: ${word("change")}`);
  const details = problem
    ? [settings.heading && problem.code, worded().methods[view.method].settings]
    : [];
  $("#subtitle").textContent = details.filter(Boolean).join("  ·  ");
}

function change(changes) {
  view = { ...view, ...changes };
  const method = problem && worded().methods[view.method];
  if (problem && (!method || (view.mode === "practise" && !method.practice))) {
    view.method = problem.method;
  }
  keep(`view ${settings.id}`, view);
  showFrame();
  if (!problem) return;
  showChoices();
  if (view.mode === "replay") {
    showReplay();
  } else {
    work = new Work(recall(workKey()) ?? {});
    showPractice();
  }
  markScrolling();
}

function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")))
    .json();
}

async function openProblem(number) {
  const packed = packedProblems[number - 1];
  problem = packed ? await unpacked(packed.textContent) : null;
  document.body.classList.toggle("large", problem?.items > 6);
  $("#value").value = "";
  change(number === view.number ? {} : { number, beat: 0 });
}

async function chooseNumber() {
  const number = readNumber($("#number").value)?.value;
  const exists = Boolean(packedProblems[number - 1]);
  $("#number-error").textContent = exists
    ? ""
    : word("noSuchNumber", { count: packedProblems.length });
  if (!exists) return;
  await openProblem(number);
  $(view.mode === "replay" ? "#next" : "#prompt").focus();
}

function onKey(event) {
  if (!problem || event.altKey || event.ctrlKey || event.metaKey) return;
  if (view.mode === "practise" && event.key === "F2" && work.task) hint();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (view.mode === "replay" && step && !event.target.matches("input, .table, .formula")) {
    goToBeat(view.beat + step);
  }
}

function listen() {
  const on = (selector, type, handler) => $(selector).addEventListener(type, handler);
  const onButton = (selector, handler) =>
    on(selector, "click", ({ target }) => target.matches("button") && handler(target.value));
  document.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("keydown", onKey);
  document.addEventListener("scroll", markScrolling, { capture: true, passive: true });
  globalThis.addEventListener("resize", markScrolling);
  // Work done in another tab would otherwise be overwritten.
  globalThis.addEventListener(
    "storage",
    ({ key }) => problem && key?.endsWith(workKey()) && change({}),
  );
  on("#chooser", "submit", chooseNumber);
  on("#change", "click", () => openProblem(0).then(() => $("#number").focus()));
  on("#language", "click", () => change({ language: otherLanguage() }));
  onButton("#modes", (mode) => change({ mode }));
  onButton("#methods", (method) => change({ method }));
  on("#previous", "click", () => goToBeat(view.beat - 1));
  on("#next", "click", () => goToBeat(view.beat + 1));
  on("#beat", "input", () => goToBeat($("#beat").value - 1));
  onButton("#practice-matrix", answer);
  on("#practice-matrix", "keydown", moveInMatrix);
  on("#answer", "submit", () => answer($("#value").value));
  on("#hint", "click", hint);
  on("#first-distances input", "change", ({ target }) => startAgain(target.checked));
  on("#name", "input", () => keep("name", $("#name").value));
  on("#download", "click", download);
  on("#restart", "click", () => confirm(word("confirmRestart")) && startAgain(work.firstDistances));
}

view = {
  language: document.documentElement.lang,
  number: manyProblems ? 0 : 1,
  mode: manyProblems ? "practise" : "replay",
  beat: 0,
  ...recall(`view ${settings.id}`),
};
$("#name").value = recall("name") ?? "";
listen();
await openProblem(view.number);
$("#needs").remove();
$("#page").hidden = false;
change({});
