// table.js sorts and filters all rows of a table. Paper gets the rows that are on the screen.

const ROWS_AT_A_TIME = 100;
const FEWEST_ROWS_TO_FILTER = 12;
const FEWEST_ROWS_TO_SORT = 3;
const SHOWN_ITEMS = 5; // of a list that is folded
const LONG_TEXT = 30; // characters, past which text may be wrapped
const collator = new Intl.Collator('en', {numeric: true});

/** Reads a number as tables write it, or gives NaN. */
function numberIn(text) {
  const plain = text.replaceAll('−', '-').replace('∞', 'Infinity');
  return plain.trim() === '' ? NaN : Number(plain);
}

/** A row's entry in each column. A remark that covers several columns is in each of them. */
function byColumn(row) {
  return row.flatMap(entry => entry.span ? Array(entry.span).fill({...entry, span: 1}) : [entry]);
}

/** The values in an entry: none in a remark, the items of a list, or else its text. */
function valuesOf(entry) {
  return entry.span ? [] : entry.list?.split('; ') ?? [entry.text ?? entry];
}

/** Orders records by a column: numbers before other text, and blanks last in either direction. */
function sorted(records, column, direction) {
  const keyed = records.map(record => {
    const [text = ''] = record.values[column];
    return {record, text, number: numberIn(text)};
  });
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

/** Shows a few items of a list, with those that the reader looks for first and marked, and a button for the rest. */
function listElement(items, isWanted) {
  const shown = element('span');
  const wanted = items.filter(isWanted).map(item => element('mark', {}, item));
  const ordered = [...wanted, ...items.filter(item => !isWanted(item))];

  function show(howMany) {
    shown.replaceChildren();
    ordered.slice(0, howMany).forEach((item, i) => shown.append(i > 0 ? '; ' : '', item));
    if (items.length > howMany) shown.append(' ', button(`and ${items.length - howMany} more`, () => show(Infinity)));
  }

  show(SHOWN_ITEMS);
  return shown;
}

/** Makes the same HTML as the typeset package does, but for lists. */
function rowElement(row, numeric, isWanted) {
  const tr = element('tr');
  let column = 0;
  for (const entry of row) {
    const text = entry.text ?? entry;
    const style = typeof entry === 'string' ? {} : entry;
    const td = element('td', {colSpan: style.span ?? 1}, style.bold ? element('b', {}, text) : text);
    if (style.list) td.replaceChildren(listElement(valuesOf(entry), isWanted));
    if (style.error) td.append(element('small', {}, ` ±${style.error}`));
    if (style.differs) td.append(element('span', {title: 'differs'}, ' ✗'));
    if (style.inconclusive) td.append(element('span', {title: 'inconclusive'}, ' ?'));
    td.classList.toggle('remark', 'span' in style);
    td.classList.toggle('number', !style.span && numeric[column]);
    td.classList.toggle('long', 'list' in style || text.length > LONG_TEXT);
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

function exploreTable(cell, {numeric, blocks = [], parts}) {
  const scroll = cell.querySelector('.scroll');
  const table = scroll.querySelector('table');
  const original = table.tBodies[0];
  // A record is a block of rows, which is sorted and filtered by its first.
  const records = blocks.map(rows => ({rows, values: byColumn(rows[0]).map(valuesOf)}));
  const hasLists = blocks.some(rows => rows[0].some(entry => entry.list));
  const isWhole = original.rows.length === blocks.flat().length;
  let ordered = records;
  let matching = records;
  let isWanted = null; // the test of a value, while there is a filter
  let shown = 0;

  // The rows go into the table on the screen, and into each of the parts in which a wide one is printed.
  const bodyIn = holder => holder.appendChild(element('tbody', {className: 'explored'}));
  const targets = [{body: bodyIn(table), pick: row => row, numeric}];
  if (!parts) cell.querySelector('.printed')?.remove(); // a section that was kept from an earlier release
  cell.querySelectorAll('.printed table').forEach((part, i) => {
    const pick = all => parts[i].map(column => all[column]);
    targets.push({body: bodyIn(part), pick: row => pick(byColumn(row)), numeric: pick(numeric)});
  });

  const names = columnNames(table.tHead);
  const options = names.map((name, column) => new Option(name, column)).filter(option => option.text);
  const where = element('select', {ariaLabel: 'Column to filter'}, new Option('any column', ''), ...options);
  const query = element('input', {type: 'search', ariaLabel: 'Filter', placeholder: 'Filter: text, 3, > 0.5'});
  where.onchange = refresh;
  query.oninput = refresh;
  const status = element('span', {role: 'status'});
  const more = button('Show more', () => show(ROWS_AT_A_TIME));
  if (records.length >= FEWEST_ROWS_TO_FILTER || hasLists) {
    scroll.before(element('div', {className: 'controls'}, query, where));
    scroll.after(element('div', {className: 'controls status'}, status, more));
    cell.classList.add('filterable');
  }

  const headings = [...table.tHead.lastElementChild.cells];
  headings.forEach((th, column) => {
    if (!names[column] || records.length < FEWEST_ROWS_TO_SORT) return;
    th.replaceChildren(button(th.textContent, () => sortBy(th, column)));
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
    isWanted = typed ? valueTest(typed) : null;
    const matches = ({values}) => (values[where.value] ?? values.flat()).some(isWanted);
    matching = typed ? ordered.filter(matches) : ordered;
    cell.classList.toggle('redrawn', !isWhole || hasLists || matching !== records);
    for (const {body} of targets) body.replaceChildren();
    scroll.scrollTop = 0;
    shown = 0;
    show(isWhole ? records.length : original.rows.length);
  }

  function show(howMany) {
    const next = matching.slice(shown, shown + howMany);
    shown += next.length;
    for (const {rows} of cell.matches('.redrawn') ? next : []) {
      for (const target of targets) {
        const elements = rows.map(row => rowElement(target.pick(row), target.numeric, isWanted ?? (() => false)));
        elements[0].classList.toggle('opens', rows.length > 1);
        target.body.append(...elements);
      }
    }
    more.hidden = shown === matching.length;
    const all = count(records.length, 'row');
    const filter = `“${query.value.trim()}” in ${where.selectedOptions[0].text}`;
    const found = isWanted ? `${count(matching.length, 'row')} found among ${all}, for ${filter}` : all;
    status.textContent = more.hidden ? `${found}.` : `The first ${shown} of ${found}.`;
  }

  refresh();
}
