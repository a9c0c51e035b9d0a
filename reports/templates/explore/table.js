// table.js sorts and filters all rows of a table. The rows that came as HTML stay in the page, for print.

const ROWS_AT_A_TIME = 100;
const FEWEST_ROWS_TO_FILTER = 12;
const collator = new Intl.Collator('en', {numeric: true});

/** Reads a number as tables write it, or gives NaN. */
function numberIn(text) {
  const plain = text.replaceAll('−', '-').replace('∞', 'Infinity');
  return plain.trim() === '' ? NaN : Number(plain);
}

/** The text in each column of a row. A remark that covers several columns is no value. */
function textsOf(row) {
  return row.flatMap(entry => entry.span ? Array(entry.span).fill('') : [entry.text ?? entry]);
}

/** Orders records by a column: numbers before other text, and blanks last in either direction. */
function sorted(records, column, direction) {
  const keyed = records.map(record => ({record, text: record.texts[column], number: numberIn(record.texts[column])}));
  const isBlank = key => key.text === '' || key.text === '–';
  keyed.sort((a, b) => isBlank(a) - isBlank(b) || isNaN(a.number) - isNaN(b.number) ||
    direction * (isNaN(a.number) ? collator.compare(a.text, b.text) : a.number - b.number || 0));
  return keyed.map(key => key.record);
}

/** Makes a test of one value from what the reader typed: a comparison such as "> 0.5", a number, or any text. */
function valueTest(query) {
  const [, sign, rest] = query.match(/^([<>]=?|=)?\s*(.*)$/s);
  const bound = numberIn(rest);
  const wanted = fold(sign === '=' ? rest : query);
  if (isNaN(bound)) {
    return sign === '=' ? text => fold(text) === wanted : text => fold(text).includes(wanted);
  }
  return text => {
    const x = numberIn(text);
    if (isNaN(x)) return !sign && fold(text).includes(wanted);
    if (x === bound) return !sign || sign.endsWith('=');
    return sign?.[0] === (x < bound ? '<' : '>');
  };
}

/** Makes the same HTML as the typeset package does. */
function rowElement(row, numeric) {
  const tr = element('tr');
  let column = 0;
  for (const entry of row) {
    const text = entry.text ?? entry;
    const style = typeof entry === 'string' ? {} : entry;
    const td = element('td', {colSpan: style.span ?? 1}, style.bold ? element('b', {}, text) : text);
    if (style.error) td.append(element('small', {}, ` ±${style.error}`));
    if (style.differs) td.append(element('span', {title: 'differs'}, ' ✗'));
    if (style.inconclusive) td.append(element('span', {title: 'inconclusive'}, ' ?'));
    td.classList.toggle('remark', 'span' in style);
    td.classList.toggle('number', !style.span && numeric[column]);
    td.classList.toggle('minor', 'minor' in style);
    td.classList.toggle('differs', 'differs' in style);
    tr.append(td);
    column += td.colSpan;
  }
  return tr;
}

/** Names each column, with the heading that stands above it if there is one. */
function columnNames(head) {
  const spread = row => [...row.cells].flatMap(th => Array(th.colSpan).fill(th.textContent));
  const lines = [...head.rows].map(spread);
  return lines[0].map((_, column) => lines.map(line => line[column]).filter(Boolean).join(': '));
}

function exploreTable(cell, {numeric, blocks}) {
  const scroll = cell.querySelector('.scroll');
  const table = scroll.querySelector('table');
  const original = table.tBodies[0];
  const body = table.appendChild(element('tbody', {className: 'explored'}));
  // A record is a block of rows, which is sorted and filtered by its first.
  const records = blocks.map(rows => ({rows, texts: textsOf(rows[0])}));
  const isWhole = original.rows.length === blocks.flat().length;
  let ordered = records;
  let matching = records;
  let shown = 0;

  const names = columnNames(table.tHead);
  const options = names.map((name, column) => new Option(name, column)).filter(option => option.text);
  const where = element('select', {ariaLabel: 'Column to filter'}, new Option('any column', ''), ...options);
  const query = element('input', {type: 'search', ariaLabel: 'Filter', placeholder: 'Filter: text, 3, > 0.5'});
  where.onchange = refresh;
  query.oninput = refresh;
  const status = element('span', {role: 'status'});
  const more = button('Show more', () => show(ROWS_AT_A_TIME));
  if (records.length >= FEWEST_ROWS_TO_FILTER) {
    scroll.before(element('div', {className: 'controls'}, query, where));
    scroll.after(element('div', {className: 'controls'}, status, more));
    cell.classList.add('filterable');
  }

  const headings = [...table.tHead.lastElementChild.cells];
  headings.forEach((th, column) => {
    if (names[column]) th.replaceChildren(button(th.textContent, () => sortBy(th, column)));
  });

  /** Goes from one direction to the other, and then back to the table's own order. Numbers begin with the largest. */
  function sortBy(th, column) {
    const turns = numeric[column] ? ['descending', 'ascending', null] : ['ascending', 'descending', null];
    const next = turns[(turns.indexOf(th.ariaSort) + 1) % turns.length];
    for (const heading of headings) heading.ariaSort = heading === th ? next : null;
    ordered = next ? sorted(records, column, next === 'ascending' ? 1 : -1) : records;
    refresh();
  }

  function refresh() {
    const typed = query.value.trim();
    const passes = valueTest(typed);
    const matches = ({texts}) => where.value === '' ? texts.some(passes) : passes(texts[where.value]);
    matching = typed ? ordered.filter(matches) : ordered;
    original.classList.toggle('replaced', !isWhole || matching !== records);
    body.replaceChildren();
    scroll.scrollTop = 0;
    shown = 0;
    show(isWhole ? records.length : original.rows.length);
  }

  function show(howMany) {
    const next = matching.slice(shown, shown + howMany);
    shown += next.length;
    for (const {rows} of original.matches('.replaced') ? next : []) {
      const elements = rows.map(row => rowElement(row, numeric));
      elements[0].classList.toggle('opens', rows.length > 1);
      body.append(...elements);
    }
    more.hidden = shown === matching.length;
    const all = count(records.length, 'row');
    const found = query.value.trim() ? `${count(matching.length, 'row')} found among ${all}` : all;
    status.textContent = more.hidden ? `${found}.` : `The first ${shown} of ${found}.`;
  }

  refresh();
}
