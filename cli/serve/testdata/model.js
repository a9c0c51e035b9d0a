// Tests of the modules that know no DOM. This is the body of an async function, which runs in the page.

const {Draft} = await import('./assets/draft.js');
const {locate, splitList} = await import('./assets/cursor.js');
const {fromMarkdown, isProse, toMarkdown} = await import('./assets/prose.js');

function check(what, got, want) {
  const [gotText, wantText] = [got, want].map(value => JSON.stringify(value));
  if (gotText !== wantText) throw new Error(`${what}: got ${gotText}, want ${wantText}`);
}

// A FakeFile stands for the server. Its news reaches the draft only when tell is called.
class FakeFile {
  text = 'a';
  revision = 1;
  draft = new Draft();

  constructor() {
    this.tell();
  }

  write(text) {
    this.text = text;
    this.revision++;
  }

  tell() {
    this.draft.follow(this.text, this.revision);
  }

  save() {
    return this.draft.save(async ({base, text}) => {
      if (base !== this.text) throw new Error('conflict');
      this.write(text.trim());
      return {text: this.text, revision: this.revision};
    });
  }
}

{
  const file = new FakeFile();
  file.draft.type('b ');
  await file.save();
  file.draft.follow('a', 1);
  check('news from before a save', [file.draft.text, file.draft.isDirty], ['b', false]);
  file.write('a');
  file.tell();
  check('a save that is undone elsewhere', file.draft.text, 'a');
}

{
  const file = new FakeFile();
  file.draft.type('b');
  file.save();
  await Promise.resolve();
  file.draft.type('c');
  await file.save();
  check('typing during a save', [file.text, file.draft.text, file.draft.isDirty], ['c', 'c', false]);
}

{
  const file = new FakeFile();
  file.draft.type('mine');
  file.write('theirs');
  file.tell();
  file.write('newer');
  file.draft.overrule('theirs');
  await file.save();
  file.tell();
  check('overruling an older text', [file.text, file.draft.text, file.draft.isConflicted], ['newer', 'mine', true]);
}

// Whatever happens, news never changes what was typed, and a draft without changes shows the file.
let seed = 1;
function random(n) {
  seed = (seed * 48271) % 2147483647;
  return seed % n;
}
for (let trial = 0; trial < 300; trial++) {
  const file = new FakeFile();
  const {draft} = file;
  const letter = () => 'abc'[random(3)];
  const moves = [() => draft.type(letter()), () => file.write(letter()), () => file.save(), () => draft.discard()];
  for (let step = 0; step < 20; step++) {
    await moves[random(moves.length)]();
    if (random(2)) continue;
    const {text, isDirty} = draft;
    file.tell();
    check(`step ${step} of trial ${trial}`, draft.text, isDirty ? text : file.text);
    check('a change is what differs from the file', draft.isDirty, draft.text !== file.text);
  }
}

for (const markdown of ['a', ' a\nb', '\ta', '\n\ta', '# a\n\n- b\n', 'a\u2028b']) {
  const cell = fromMarkdown(markdown);
  check('prose', [isProse(cell), toMarkdown(cell)], [true, markdown]);
}

for (const [text, want] of Object.entries({
  'sta': {path: [], isValue: false, word: 'sta'},
  'stage: cl': {path: ['stage'], isValue: true, word: 'cl'},
  'with:\n  a: 1\n\n  b': {path: ['with'], isValue: false, word: 'b'},
  'with:\n  a: 1\nb': {path: [], isValue: false, word: 'b'},
  'with: {a: "x, y", b: [1, ': {path: ['with', 'b'], isValue: true, word: ''},
  'with: {a: [1],\n  b': {path: ['with'], isValue: false, word: 'b'},
  'cells:\n  - id: a\n    with:\n      b: $c': {path: ['cells', 'with', 'b'], isValue: true, word: '$c'},
  'with:\n  run: |\n    echo {\nre': {path: [], isValue: false, word: 're'},
  'with:\n  run: |\n    ec': undefined,
  'id: a # sta': undefined,
})) {
  check(text, locate(text), want);
}

for (const [text, want] of Object.entries({
  'id: a\nfrom:\n- b': ['id: a\nfrom:\n- b'],
  '- id: a\n  from:\n  - b\n\n- text: |\n    - c': ['id: a\nfrom:\n- b\n\n', 'text: |\n  - c'],
  '\n  # a\n  -   id: a\n      x: 1\n  # b\n  -\n    id: b': ['\n# a\nid: a\nx: 1\n', '# b\n\nid: b'],
})) {
  check(text, splitList(text), want);
}
