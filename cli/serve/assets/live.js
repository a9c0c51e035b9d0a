// The live notebook's page. The server sends its state in named parts, and the
// page sends back edits. Only HTML that the server's templates made is parsed;
// all else is set as text.

const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const stamp = id => $(`template#${id}`).content.firstElementChild.cloneNode(true);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// parse gives a fragment whose images do not load until it is attached.
const parse = html => element('template', {innerHTML: html}).content;

// setText leaves equal text alone, so that a selection in it survives.
function setText(target, text = '') {
  if (target.textContent !== text) target.textContent = text;
}

function setList(target, texts, make) {
  if (target.textContent !== texts.join('')) target.replaceChildren(...texts.map(make));
}

// A mistake's first line may wrap, but not those under it, or the caret would slip.
function showMistakes(root, mistakes) {
  setList($('.mistakes', root), (mistakes ?? []).map(m => m.text), text => {
    const [message] = text.split('\n');
    return element('pre', {}, element('span', {}, message), text.slice(message.length));
  });
}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error('the server does not answer');
  });
  if (!response.ok) throw Object.assign(new Error((await response.text()).trim()), {conflict: response.status === 409});
  return response;
}

const post = (path, body) => request(path, {method: 'POST', body: JSON.stringify(body)});
const saveEdit = async edit => (await post('edit', edit)).json();
const startersAfter = async key => (await request(`starters?after=${key}`)).json();

const state = {};
const cells = new Map(); // by key; a cell that is not in the file has none
const editors = new Set();
const main = $('main');
const front = stamp('front');
main.before(front);

// Editors

const yamlToken = /(?<comment>(?<!\S)#.*)|(?<string>"(?:\\.|[^"\\])*"|(?<!\w)'[^']*')|(?<key>[\p{L}\w.-]+(?=:(?:\s|$)))|(?<param>\$[\p{L}\w-]+)|(?<number>(?<![\p{L}\w.-])-?\d[\d.e-]*(?![\p{L}\w]))/gu;

function highlight(line) {
  const pieces = [];
  let end = 0;
  for (const match of line.matchAll(yamlToken)) {
    const kind = Object.keys(match.groups).find(name => match.groups[name]);
    pieces.push(line.slice(end, match.index), element('span', {className: `yaml-${kind}`}, match[0]));
    end = match.index + match[0].length;
  }
  return [...pieces, line.slice(end)];
}

// A cell that is one block of prose is edited as Markdown.
const isProse = text => /^text: \|2?(\n( {2}.*)?)*$/.test(text) && !/^text: \|\n+ {3}/.test(text);
const fromProse = text => text.replace(/^.*\n?/, '').replace(/^ {2}/gm, '');
const toProse = text => `text: |${/^\n* /.test(text) ? 2 : ''}\n${text.replace(/^(?=.)/gm, '  ')}`;

// An Editor follows a text on disk until the user types. From then on it holds
// what they typed, until that is saved or they discard it.
class Editor {
  root = stamp('editor');
  area = $('textarea', this.root);
  base = ''; // the text that the typing began from
  disk = ''; // the text now in the file, or null if it is not there
  marked = [];

  constructor(label, owner) {
    this.owner = owner;
    this.area.ariaLabel = label;
    this.area.oninput = () => this.paint();
    this.area.onkeydown = event => this.key(event);
    $('.save', this.root).onclick = () => owner.run();
    $('.discard', this.root).onclick = () => owner.discard();
    $('.overwrite', this.root).onclick = () => {
      this.base = this.disk;
      owner.run();
    };
    editors.add(this);
  }

  get text() { return !this.dirty ? this.base : this.prose && this.area.value.trim() ? toProse(this.area.value) : this.area.value; }
  get dirty() { return this.area.value !== (this.prose ? fromProse(this.base) : this.base); }
  get conflicted() { return this.dirty && this.disk !== this.base && !this.saving && !this.awaited; }

  load(text) {
    this.prose = isProse(text);
    this.base = text;
    this.refusal = '';
    const shown = this.prose ? fromProse(text) : text;
    if (this.area.value !== shown) this.area.value = shown;
    this.paint();
  }

  follow(text) {
    if (text === this.disk) return;
    this.disk = text;
    this.awaited = false;
    if (text !== null && !this.saving && (!this.dirty || this.text === text)) this.load(text);
    else this.paint();
  }

  // save resolves to the server's answer, or to nothing if it refused.
  async save(edit) {
    if (this.saving) return;
    const typed = this.area.value, before = this.disk;
    this.saving = true;
    try {
      const saved = await saveEdit({...edit, old: this.base, text: this.text});
      this.awaited = this.disk === before && saved.text !== before;
      if (this.area.value === typed) this.load(this.awaited ? saved.text : this.disk ?? saved.text);
      else this.base = saved.text;
      return saved;
    } catch (error) {
      this.refusal = `Not saved: ${error.message}.`;
    } finally {
      this.saving = false;
      this.paint();
    }
  }

  mark(lines) {
    if (`${lines}` === `${this.marked}`) return;
    this.marked = lines;
    this.paint();
  }

  paint() {
    const {dirty, conflicted, root} = this, unwritten = this.disk === null;
    $('.code pre', root).replaceChildren(...this.area.value.split('\n').map((line, i) =>
      element('div', {className: !dirty && this.marked.includes(i) ? 'marked' : ''}, ...this.prose ? [line] : highlight(line))));
    this.area.placeholder = this.prose ? 'Markdown' : '';
    $('.unsaved', root).hidden = !dirty && !unwritten && !this.owner.closable;
    setText($('.unsaved span', root), dirty || unwritten ? 'Not saved. Shift-Enter saves and runs.' : '');
    setText($('.discard', root), dirty || unwritten ? 'Discard' : 'Close');
    const clash = conflicted && !unwritten, orphan = unwritten && this.owner.orphaned;
    const message = clash ? 'This changed on disk while you were editing. The file now has:'
      : this.refusal || (orphan ? 'This cell has left the file. Running it puts it back.' : '');
    $('.refusal', root).hidden = !message;
    setText($('.refusal p', root), message);
    setText($('.refusal pre', root), clash ? this.disk : '');
    setText($('.overwrite', root), clash ? 'Replace that with mine' : '');
    this.owner.painted?.(this);
  }

  // type goes through the browser, so that its undo still works.
  type(text) { document.execCommand(text ? 'insertText' : 'delete', false, text); }

  key(event) {
    const {value, selectionStart: start, selectionEnd: end} = this.area, command = event.ctrlKey || event.metaKey;
    const lineStart = value.slice(0, start).lastIndexOf('\n') + 1;
    if (event.isComposing) return;
    if (event.key === 'Enter' && (event.shiftKey || command) || event.key === 's' && command) {
      this.owner.run(event.shiftKey);
    } else if (event.key === 'Escape') {
      this.owner.leave();
    } else if (event.key === 'Enter') {
      const before = value.slice(lineStart, start);
      this.type(`\n${before.match(/^ */)[0]}${!this.prose && /:( [|>])? *$/.test(before) ? '  ' : ''}`);
    } else if (event.key === 'Tab' && start === end && !event.shiftKey) {
      this.type('  ');
    } else if (event.key === 'Tab') {
      const stop = start === end ? end + value.slice(end).search(/\n|$/) : end, lines = value.slice(lineStart, stop);
      const moved = event.shiftKey ? lines.replace(/^ {1,2}/gm, '') : lines.replace(/^(?=.)/gm, '  ');
      if (moved !== lines) {
        this.area.setSelectionRange(lineStart, stop);
        this.type(moved);
        if (start !== end) this.area.setSelectionRange(lineStart, lineStart + moved.length);
      }
    } else {
      return;
    }
    event.preventDefault();
  }
}

const whole = new Editor('The whole notebook', {
  closable: true,
  async run(thenClose = true) {
    if (await whole.save({part: 'file'}) && thenClose) this.leave();
  },
  discard() {
    whole.load(whole.disk);
    this.leave();
  },
  leave() {
    $('#whole').hidden = !whole.dirty;
    $('#edit-file').focus();
  },
});
$('#whole').append(whole.root);
$('#edit-file').onclick = () => {
  $('#whole').hidden = false;
  whole.area.focus({preventScroll: true});
  if (!whole.dirty) whole.area.setSelectionRange(0, 0);
  scrollTo(0, 0);
};

// Cells

const references = Object.fromEntries((await startersAfter(0).catch(() => [])).map(starter => [starter.name, starter.reference]));

class Cell {
  root = stamp('cell');
  editor = new Editor('The cell’s text', this);
  key = 0;

  constructor() {
    const {root} = this;
    root.cell = this;
    $('.source', root).append(this.editor.root);
    $('.edit', root).onclick = () => this.enter();
    $('.help', root).onclick = () => this.showReference($('.reference', root).hidden);
    $('.remove', root).onclick = () => this.remove();
    $('.add', root).onclick = () => offerCells(root);
    $('.output', root).addEventListener('dblclick', () => root.dataset.kind === 'text' && this.enter());
    $('.result', root).ontoggle = () => this.showResult();
    root.onkeydown = event => this.command(event);
  }

  show(now) {
    const {root} = this;
    this.now = now;
    Object.assign(root.dataset, {kind: now.kind, state: now.state, fresh: now.fresh});
    root.ariaLabel = `${now.kind} ${now.name}`;
    for (const part of ['name', 'about', 'state', 'time', 'detail']) setText($(`.${part}`, root), now[part]);
    showProgress($('progress', root), now);
    showMistakes(root, now.mistakes);
    setList($('.notes', root), now.notes ?? [], note => element('li', {}, note));
    $('.tools', root).hidden = !now.editable;
    $('.source', root).hidden = !now.editable && !this.editor.dirty;
    this.editor.follow(now.text);
    this.editor.mark((now.mistakes ?? []).map(m => m.line - now.line));
    this.showResult();
  }

  showResult() {
    const result = $('.result', this.root), run = this.now?.result;
    result.hidden = !run && !(result.open && $('table', result));
    if (run && result.open && run !== this.browsed) browse($('div', result), this.key);
    if (run && result.open) this.browsed = run;
  }

  showOutput(output) {
    const content = parse(output?.html ?? '');
    this.version = output?.version;
    for (const [selector, name] of [['.picture img', 'src'], ['.downloads a', 'href']]) {
      for (const link of $$(selector, content)) link.setAttribute(name, `files/${output.version}/${link.getAttribute(name)}`);
    }
    $('.prose', content)?.removeAttribute('id');
    const target = $('.output', this.root), excerpt = $('.table > .scroll', content), cut = $('.table > .scroll + .note', content);
    if (cut?.textContent.startsWith('The first')) {
      const rows = element('div');
      excerpt.before(rows);
      rows.append(excerpt, cut);
      browse(rows, this.key);
    } else if (excerpt) {
      makeSortable($('table', excerpt));
    }
    // The old picture's height is kept until the new one has loaded, so that the page does not jump.
    const picture = $('.picture img', content);
    target.style.minHeight = picture ? `${target.offsetHeight}px` : '';
    if (picture) picture.onload = picture.onerror = () => target.style.minHeight = '';
    target.replaceChildren(content);
  }

  painted(editor) {
    const stage = editor.prose ? undefined : editor.area.value.match(/\bstage: +([\w-]+)/)?.[1];
    this.root.classList.toggle('dirty', editor.dirty || editor.disk === null);
    $('.help', this.root).hidden = !references[stage];
    setText($('.reference', this.root), references[stage]);
  }

  showReference(shown) {
    $('.help', this.root).ariaExpanded = shown;
    $('.reference', this.root).hidden = !shown;
  }

  enter() {
    this.root.classList.add('editing');
    this.editor.paint();
    this.editor.area.focus();
  }

  leave() {
    this.root.classList.remove('editing');
    select(this.root);
  }

  async run(advance) {
    const {editor} = this, isNew = !this.key;
    if (this.now?.editable === false && !editor.dirty) return;
    if (!editor.text.trim()) return this.remove();
    // Writing a cell afresh also mends its indentation.
    if (isNew || editor.dirty || this.now?.state === 'failed') {
      const saved = await editor.save(isNew ? {part: 'new', key: keyBefore(this.root)} : {part: 'cell', key: this.key});
      if (!saved) return;
      if (saved.key && saved.key !== this.key) this.become(saved.key);
      if (isNew) this.showReference(false);
      $('.result', this.root).open = true;
    } else if (['failed', 'stopped'].includes(state.run.state)) {
      post('run').catch(complain);
    }
    if (!this.root.contains(document.activeElement) && document.activeElement !== document.body) return; // the user has moved on
    if (advance === undefined || editor.prose || advance) this.leave();
    if (advance && this.root.nextElementSibling?.cell) select(this.root.nextElementSibling);
  }

  // become takes the key that the server gave this text, whether or not its news came first.
  become(key) {
    cells.get(key)?.destroy();
    cells.delete(this.key);
    cells.set(this.key = key, this);
    this.orphaned = false;
    if (state[`cell ${key}`]) {
      this.show(state[`cell ${key}`]);
      this.showOutput(state[`output ${key}`]);
    }
  }

  discard() {
    if (!this.key) return this.remove();
    this.editor.load(this.editor.disk);
    this.leave();
  }

  async remove() {
    const {root, editor} = this, before = keyBefore(root), text = editor.text.trim() ? editor.text : editor.base;
    const neighbour = [root.nextElementSibling, root.previousElementSibling].find(other => other?.cell), written = this.key;
    try {
      if (written) await saveEdit({part: 'cell', key: this.key, old: editor.base, text: ''});
    } catch (error) {
      return complain(error);
    }
    this.destroy();
    if (neighbour) select(neighbour);
    removed.push(() => {
      const cell = addCell(cells.get(before)?.root, text);
      if (written) cell.run();
    });
    toast(`Removed ${this.now?.name || 'the cell'}.`, true);
  }

  // vanish is for a cell that has left the file. What was typed in it stays on the page.
  vanish() {
    if (!this.editor.dirty && !this.editor.saving) return this.destroy();
    cells.delete(this.key);
    this.key = 0;
    this.orphaned = true;
    this.editor.follow(null);
  }

  destroy() {
    if (cells.get(this.key) === this) cells.delete(this.key);
    editors.delete(this.editor);
    this.root.remove();
  }

  command(event) {
    if (event.target !== this.root) return;
    const {root} = this, twice = this.lastKey === event.key;
    this.lastKey = twice ? '' : event.key;
    const move = to => to?.cell && select(to), up = () => move(root.previousElementSibling), down = () => move(root.nextElementSibling);
    const action = event.key === 'Enter' && (event.shiftKey || event.ctrlKey || event.metaKey) ? () => this.run(event.shiftKey)
      : event.ctrlKey || event.metaKey || event.altKey ? null
      : {
        Enter: () => this.enter(), ArrowUp: up, k: up, ArrowDown: down, j: down, z: undo, d: () => twice && this.remove(),
        a: () => offerCells(root.previousElementSibling), b: () => offerCells(root), '?': () => $('#keys').togglePopover(),
      }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

function select(root) {
  root.focus({preventScroll: true});
  $('.bar', root).scrollIntoView({block: 'nearest'});
}

function keyBefore(root) {
  do root = root.previousElementSibling; while (root && !root.cell?.key);
  return root?.cell.key ?? 0;
}

function showProgress(bar, {state, progress}) {
  bar.hidden = state !== 'running';
  if (progress > 0 && progress < 1) bar.value = progress;
  else bar.removeAttribute('value');
}

// addCell begins a cell after an element, or at the top. It reaches the file when it is run.
function addCell(after, text) {
  const cell = new Cell();
  if (after) after.after(cell.root);
  else main.prepend(cell.root);
  setText($('.about', cell.root), 'new cell');
  cell.editor.disk = null;
  cell.editor.load(text);
  cell.showReference(true);
  cell.enter();
  const gap = cell.editor.area.value.search(/: $/m);
  if (gap >= 0) cell.editor.area.setSelectionRange(gap + 2, gap + 2);
  return cell;
}

async function offerCells(after) {
  const starters = await startersAfter(after ? after.cell.key || keyBefore(after) : 0).catch(complain);
  if (!starters) return;
  const menu = element('div', {className: 'menu', role: 'group', ariaLabel: 'The kind of cell to add'}, ...starters.map(({name, text, reference}) =>
    element('button', {type: 'button', className: reference ? 'stage-name' : '', title: reference.split('\n')[0], onclick: () => addCell(after, text)}, name)));
  menu.onmousedown = event => event.preventDefault(); // Safari would move the focus out, not to the button
  menu.addEventListener('focusout', event => menu.contains(event.relatedTarget) || setTimeout(() => menu.remove()));
  menu.onkeydown = ({key, target}) => ({ArrowRight: target.nextSibling, ArrowLeft: target.previousSibling, Escape: after ?? $('.add', front)})[key]?.focus();
  $('.adder', after ?? front).append(menu);
  menu.firstChild.focus();
}
$('.add', front).onclick = () => offerCells(null);

// arrange moves only the cells that are out of place, since moving one takes the focus from it.
function arrange(order) {
  let previous = null;
  for (const key of order) {
    if (!cells.has(key)) new Cell().become(key);
    const {root} = cells.get(key);
    if (!root.isConnected || keyBefore(root) !== (previous?.cell.key ?? 0)) {
      if (previous) previous.after(root);
      else main.prepend(root);
    }
    previous = root;
  }
}

const removed = [];
let toastTimer;

function undo() {
  $('#toast').hidden = true;
  removed.pop()?.();
}
$('#toast button').onclick = undo;

function toast(text, undoable) {
  setText($('#toast span'), text);
  $('#toast button').hidden = !undoable;
  $('#toast').hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $('#toast').hidden = true, 10000);
}

const complain = error => toast(`That did not work: ${error.message}.`);

// Tables

// browse shows a page of rows, which the server sorts.
async function browse(target, key, query = '') {
  const turn = target.turn = Symbol(), focused = $$('button', target).indexOf(document.activeElement);
  const content = await request(`rows/${key}?${query}`).then(async response => parse(await response.text()),
    error => element('p', {className: 'note'}, error.message));
  if (turn !== target.turn) return;
  target.replaceChildren(content);
  $$('button', target)[focused]?.focus();
  for (const button of $$('[data-query]', target)) button.onclick = () => browse(target, key, button.dataset.query);
}

const collator = new Intl.Collator(undefined, {numeric: true});

// makeSortable lets each heading sort the rows up, down, and back to their own order.
function makeSortable(table) {
  const headings = [...table.tHead.lastElementChild.cells], body = table.tBodies[0], groups = [];
  for (const row of body.rows) {
    // Rows of published values belong to the row above them.
    const follows = groups.length && body.rows[0].classList.contains('opens') && !row.classList.contains('opens') && !row.cells[0].textContent;
    if (follows) groups.at(-1).push(row);
    else groups.push([row]);
  }
  headings.forEach((heading, column) => {
    const numeric = heading.classList.contains('number');
    const valueOf = ([row]) => {
      const text = [...row.cells].flatMap(cell => Array(cell.colSpan).fill(cell.textContent))[column] ?? '';
      return numeric ? parseFloat(text.replaceAll('−', '-').replace(/[,\s]/g, '')) : text;
    };
    const sort = () => {
      const order = {null: 'ascending', ascending: 'descending', descending: null}[heading.ariaSort], sign = order === 'ascending' ? 1 : -1;
      for (const other of headings) other.ariaSort = other === heading ? order : null;
      const compare = (a, b) => numeric ? isNaN(a) - isNaN(b) || sign * (a - b) : sign * collator.compare(a, b);
      body.append(...(order ? groups.toSorted((a, b) => compare(valueOf(a), valueOf(b))) : groups).flat());
      table.classList.toggle('sorted', !!order);
    };
    if (heading.textContent) heading.append(element('button', {type: 'button', className: 'plain', onclick: sort}, ...heading.childNodes));
  });
}

// Params

const isNumber = text => /^-?\d+(\.\d+)?$/.test(text);
const shapeOf = param => JSON.stringify({...param, value: param.choices ? 'choice' : isNumber(param.value) ? 'number' : /^(true|false)$/.test(param.value)});

function makeControl(param) {
  const id = `param-${param.name}`, flag = !param.choices && /^(true|false)$/.test(param.value);
  const input = param.choices ? element('select', {id}, ...param.choices.map(choice => element('option', {}, choice)))
    : element('input', {id, type: flag ? 'checkbox' : 'text', spellcheck: false, autocomplete: 'off'});
  const slider = param.range && isNumber(param.value) &&
    element('input', {type: 'range', min: param.range[0], max: param.range[1], step: (param.range[1] - param.range[0]) / 100, ariaLabel: param.name});
  const problem = element('pre', {className: 'problem', role: 'alert'});
  const root = element('div', {className: 'param', title: param.doc}, element('label', {htmlFor: id}, param.name), input, slider || '', element('small', {}, param.note), problem);
  const typed = () => flag ? String(input.checked) : input.value;
  let base, disk, warned, queue = Promise.resolve();
  const show = value => {
    base = input.value = value;
    warned = false;
    input.checked = value === 'true';
    root.classList.toggle('long', Math.max(value.length, param.name.length) > 15);
    if (slider) slider.value = value;
  };
  const save = async () => {
    const text = typed();
    if (text === base) return setText(problem, '');
    try {
      await saveEdit({part: 'param', name: param.name, old: base, text});
      base = text;
      setText(problem, '');
    } catch (error) {
      warned = error.conflict;
      setText(problem, error.conflict ? `Not saved: the file now has ${disk}. Enter replaces that.` : `Not saved: ${error.message}`);
    }
  };
  const commit = () => queue = queue.then(save);
  input.onchange = commit;
  input.onkeydown = event => {
    const step = {ArrowUp: 1, ArrowDown: -1}[event.key];
    if (event.key === 'Enter') {
      if (warned) base = disk;
      warned = false;
      commit();
    } else if (event.key === 'Escape') {
      show(disk);
      setText(problem, '');
    } else if (step && input.type === 'text' && isNumber(input.value)) {
      const decimals = input.value.split('.')[1]?.length ?? 0;
      input.value = (+input.value + step / 10 ** decimals).toFixed(decimals);
      commit();
    } else {
      return;
    }
    event.preventDefault();
  };
  if (slider) Object.assign(slider, {oninput: () => input.value = slider.value, onchange: commit});
  for (const control of [input, slider || {}]) control.disabled = param.locked;
  root.follow = value => {
    const untouched = base === undefined || typed() === base;
    if (value !== disk && untouched) show(value);
    disk = value;
  };
  root.busy = () => typed() !== base;
  return Object.assign(root, {name: param.name, shape: shapeOf(param)});
}

function showParams(params) {
  const list = $('#params > div'), old = [...list.children], focused = document.activeElement.id;
  const controls = params.map(param => {
    const control = old.find(c => c.name === param.name && (c.shape === shapeOf(param) || c.busy())) ?? makeControl(param);
    control.follow(param.value);
    return control;
  });
  if (controls.length !== old.length || controls.some((control, i) => control !== old[i])) {
    list.replaceChildren(...controls);
    if (focused.startsWith('param-')) document.getElementById(focused)?.focus();
  }
  $('#params').hidden = !params.length;
}

// The graph and the toolbar

function showGraph(html) {
  const graph = $('#graph > div');
  graph.replaceChildren(parse(html));
  for (const button of $$('button', graph)) {
    const {key} = button.dataset;
    const light = on => $$(`[data-from="${key}"], [data-to="${key}"]`, graph).forEach(edge => edge.classList.toggle('lit', on));
    button.onmouseenter = button.onfocus = () => light(true);
    button.onmouseleave = button.onblur = () => light(false);
    button.onclick = () => reveal(cells.get(+key)?.root);
  }
}

function paintGraph() {
  for (const node of $$('#graph [data-key]')) {
    const now = state[`cell ${node.dataset.key}`] ?? {state: 'blocked'};
    node.dataset.state = now.state;
    if (!node.matches('button')) continue;
    setText($('.state', node), now.state === 'running' && now.progress > 0 ? `${Math.floor(100 * now.progress)}%` : now.state);
    setText($('.time', node), now.time);
  }
}

function reveal(root) {
  root?.focus({preventScroll: true});
  root?.scrollIntoView();
}

function showRun(run) {
  setText($('#file'), run.file);
  $('#run-state').dataset.state = run.state;
  setText($('#run-state .state'), run.state === 'done' ? 'up to date' : run.state);
  setText($('#run-state .detail'), run.detail);
  showProgress($('#toolbar progress'), run);
  $('#stop').hidden = run.state !== 'running';
  $('#run').hidden = run.state === 'running' || run.state === 'done';
}

$('#stop').onclick = () => post('stop').catch(complain);
$('#run').onclick = () => post('run').catch(complain);
$('#run-state').onclick = () => reveal(state.mistakes ? front : $('.live[data-state=failed]') ?? $('.live[data-state=running]'));

// The report's style sheet chooses its colours by a media query, so the switch rewrites that.
const darkRules = [...document.styleSheets].flatMap(sheet => [...sheet.cssRules]).filter(rule => rule.media?.mediaText.includes('prefers-color-scheme'));

function setTheme(theme) {
  document.documentElement.style.colorScheme = localStorage.theme = theme;
  for (const rule of darkRules) rule.media.mediaText = theme === 'dark' ? 'screen' : 'not all';
}
if (localStorage.theme) setTheme(localStorage.theme);
$('#theme').onclick = () => setTheme(matchMedia(darkRules[0].media.mediaText).matches ? 'light' : 'dark');
if (matchMedia('(max-width: 62rem)').matches) $('#graph').open = false;

// The connection

function showFrame(html) {
  const page = new DOMParser().parseFromString(html, 'text/html');
  document.title = page.title;
  for (const part of ['body > header', 'body > footer']) $(part).replaceWith($(part, page));
}

function receive(news) {
  Object.assign(state, news);
  if (news.order) {
    for (const [key, cell] of cells) if (!news.order.includes(key)) cell.vanish();
    arrange(news.order);
  }
  for (const [key, cell] of cells) {
    if (news[`cell ${key}`]) cell.show(news[`cell ${key}`]);
    if (`output ${key}` in news && cell.version !== news[`output ${key}`]?.version) cell.showOutput(news[`output ${key}`]);
  }
  if (news.frame) showFrame(news.frame);
  if (news.run) showRun(news.run);
  if ('params' in news) showParams(news.params ?? []);
  if ('graph' in news) showGraph(news.graph);
  if ('text' in news) whole.follow(news.text);
  showMistakes(front, state.mistakes);
  whole.mark([state.mistakes, ...state.order.map(key => state[`cell ${key}`].mistakes)].flatMap(all => all ?? []).map(m => m.line - 1));
  paintGraph();
}

let events;

function connect() {
  events = new EventSource('events');
  events.onmessage = event => {
    showGone('');
    receive(JSON.parse(event.data));
  };
  events.onerror = () => showGone(events.readyState === EventSource.CLOSED
    ? 'This page’s server is gone. Copy any unsaved text, and open the address that reweave serve printed last.'
    : 'The server is gone, so this page is not current. Trying to reconnect…');
}

function showGone(message) {
  setText($('#gone'), message);
  $('#gone').hidden = !message;
  document.body.classList.toggle('gone', !!message);
}

// A browser allows a server only six connections, so a hidden tab gives up its own.
document.onvisibilitychange = () => {
  events.close();
  if (!document.hidden) connect();
};
onbeforeunload = event => [...editors].some(editor => editor.dirty || editor.disk === null) ? event.preventDefault() : undefined;
connect();
