// Result: the rows, the file or the log of one of a stage cell's jobs, which is chosen by its axes.

import {$, button, element, setList, setText} from './dom.js';
import {address, get} from './server.js';

const IMAGE = /\.(svg|png|jpe?g|gif|webp)$/i;
const UNSORTED = {name: '', descending: false};

export class Result {
  #place = {point: [], output: '', row: 0, sort: UNSORTED}; // a browse.Place
  #page = null; // the browse.Page on show
  #key = 0;
  #outputs = [];
  #revision = 0; // of the results
  #progress = ''; // changes when a job has ended
  #isStale = true;
  #requests = 0;

  constructor(root) {
    this.root = root;
    root.ontoggle = () => this.#refresh();
    $('.earlier-rows', root).onclick = () => this.#go({row: this.#page.first - this.#page.stride});
    $('.later-rows', root).onclick = () => this.#go({row: this.#page.first + this.#page.stride});
  }

  // follow takes the state of the cell. Between two runs, the last results stay on show.
  follow(key, {kind, results, detail, state, outputs}) {
    const progress = `${state} ${detail}`;
    const mayHaveEnded = progress !== this.#progress && this.#page?.pending !== false;
    this.root.hidden = kind !== 'stage' || !(results || this.#revision);
    if (!results) return;
    this.#isStale ||= results !== this.#revision || mayHaveEnded;
    this.#key = key;
    this.#outputs = outputs;
    this.#revision = results;
    this.#progress = progress;
    this.#refresh();
  }

  // open shows the job at a point, or else the one that was shown last.
  open(point = this.#place.point) {
    this.root.open = true;
    this.#go({point});
  }

  #go(change) {
    Object.assign(this.#place, change);
    this.#isStale = true;
    this.#refresh();
  }

  async #refresh() {
    if (!this.root.open || !this.#isStale || !this.#revision) return;
    this.#isStale = false;
    const request = ++this.#requests;
    this.#page &&= {...this.#page, pending: true}; // until the answer says otherwise
    const page = await get(`results/${this.#key}`, {place: JSON.stringify(this.#place)})
      .catch(error => ({...this.#page, columns: null, rows: null, file: '', total: 0, problem: error.message}));
    if (request !== this.#requests) return;
    this.#page = page;
    this.#showChoices(page);
    this.#showRows(page);
    this.#showRest(page);
  }

  #showChoices({axes, output}) {
    setList($('.axes', this.root), axes, ({Name, Value, levels}) => chooser(Name, Value, levels, chosen => {
      const others = pointOf(axes).filter(other => other.Name !== Name);
      this.#go({point: [{Name, Value: chosen}, ...others], row: 0});
    }));
    const outputs = this.#outputs;
    setList($('.outputs', this.root), outputs.length > 1 ? [{outputs, output}] : [], () =>
      chooser('output', output, outputs, chosen => this.#go({output: chosen, row: 0})));
  }

  #showRows({columns, rows, first, stride, total, file}) {
    const {sort} = this.#place;
    const order = sort.descending ? 'descending' : 'ascending';
    const align = column => (columns[column].numeric ? 'number' : '');
    const headings = columns?.map(column => ({...column, order: column.name === sort.name ? order : null}));
    setList($('thead tr', this.root), headings, (heading, i) => {
      const sorter = button(heading.name, {className: 'plain', onclick: () => this.#sortBy(heading.name)});
      return element('th', {className: align(i), ariaSort: heading.order}, sorter);
    });
    setList($('tbody', this.root), rows, row =>
      element('tr', {}, ...row.map((text, i) => element('td', {className: align(i)}, text))));
    $('.scroll', this.root).hidden = !columns || Boolean(file);

    $('.turns', this.root).hidden = !(total > stride);
    $('.earlier-rows', this.root).disabled = first === 0;
    $('.later-rows', this.root).disabled = first + stride >= total;
    setText($('.turns span', this.root), `rows ${first + 1}–${Math.min(first + stride, total)} of ${total}`);
  }

  // sortBy goes from ascending to descending, and back to the rows' own order.
  #sortBy(name) {
    const {sort} = this.#place;
    if (sort.name !== name) this.#go({sort: {name, descending: false}, row: 0});
    else this.#go({sort: sort.descending ? UNSORTED : {name, descending: true}, row: 0});
  }

  #showRest({axes, output, file, problem, log}) {
    const query = {place: JSON.stringify({point: pointOf(axes), output}), revision: this.#revision};
    const href = address(`results/${this.#key}/download`, query);
    const link = $('.download', this.root);
    link.href = href;
    link.hidden = Boolean(problem);
    setText(link, file || 'CSV');
    setList($('.preview', this.root), IMAGE.test(file) ? [href] : [], src => element('img', {src, alt: file}));
    setText($('.problem', this.root), problem);

    const streams = [['Standard output', log?.Stdout], ['Standard error', log?.Stderr]]
      .filter(([, text]) => text && !problem.includes(text.trim()));
    setList($('.log', this.root), streams, ([name, text]) =>
      element('div', {}, element('p', {}, name), element('pre', {tabIndex: 0}, text)));
  }
}

// pointOf gives the stages.Fact of each axis.
const pointOf = axes => (axes ?? []).map(({Name, Value}) => ({Name, Value}));

// chooser is a menu of levels or, where there are too many to list, a field to type one in.
function chooser(name, value, levels, choose) {
  const options = levels?.map(level => element('option', {value: level}, level));
  const input = options ? element('select', {}, ...options) : element('input', {type: 'text', size: 8});
  input.name = name;
  input.value = value;
  input.onchange = () => choose(input.value);
  return element('label', {}, name, ' ', input);
}
