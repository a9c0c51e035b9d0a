// What may be written in a notebook, as its JSON Schema says.

import {get} from './server.js';

const language = await get('language');
const {schema, kindsOfKeys} = language;

export const starters = language.starters;

// forms lists what a schema may be: itself, its alternatives and, if it is a list, its items.
function forms(node) {
  if (typeof node !== 'object') return [];
  const referred = node.$ref && schema.definitions[node.$ref.split('/').at(-1)];
  return [node, ...[referred, node.items, ...(node.anyOf ?? [])].flatMap(forms)];
}

// keysOf maps each key that some schemas allow to its own schemas.
export function keysOf(nodes) {
  const keys = new Map();
  for (const form of nodes.flatMap(forms)) {
    for (const [key, node] of Object.entries(form.properties ?? {})) keys.set(key, [...(keys.get(key) ?? []), node]);
  }
  return keys;
}

// valuesOf lists the values that some schemas allow, if they are few.
export function valuesOf(nodes) {
  const values = nodes.flatMap(forms).flatMap(form => form.enum ?? (form.type === 'boolean' ? ['true', 'false'] : []));
  return [...new Set(values)];
}

export const docOf = nodes => nodes.findLast(node => node.description)?.description ?? '';

// typeOf says in a few words what a key takes.
export function typeOf(nodes) {
  const number = nodes.flatMap(forms).find(form => form.type === 'number' || form.type === 'integer');
  const words = [valuesOf(nodes).join(', ')];
  if (number) words.push(number.type === 'integer' ? 'a whole number' : 'a number');
  if (number?.minimum !== undefined) words.push(`from ${number.minimum}`);
  if (number?.maximum !== undefined) words.push(`to ${number.maximum}`);
  const fallback = nodes.find(node => 'default' in node)?.default;
  if (fallback !== undefined) words.push(`(default: ${fallback})`);
  return words.join(' ').trim();
}

// descend follows some keys down from some schemas.
export function descend(nodes, path) {
  const anyKey = parents => parents.flatMap(forms).map(form => form.additionalProperties);
  return path.reduce((parents, key) => keysOf(parents).get(key) ?? anyKey(parents).filter(Boolean), nodes);
}

export const notebookSchemas = [schema];

// The key that gives a cell its kind is the first that the kind requires.
const kinds = new Map(schema.properties.cells.items.anyOf.map(cell => [cell.required[0], cell]));

// cellSchemas gives the schemas of a cell, by the keys that its text has: its kind's, and then its stage's.
export function cellSchemas(text) {
  const kind = text.match(new RegExp(`(?:^ *|[{,] *)(${[...kinds.keys()].join('|')}):`, 'm'))?.[1];
  if (!kind) {
    const openings = [...kinds].map(([key, cell]) => [key, cell.properties[key]]);
    return [{properties: {...Object.fromEntries(openings), id: kinds.get('stage').properties.id}}];
  }
  const cell = kinds.get(kind);
  if (kind === 'figure') return [figureSchema(cell, text)];
  const name = text.match(/\bstage: +([\w-]+)/)?.[1];
  const stage = cell.allOf?.find(rule => rule.if.properties.stage.const === name);
  return stage ? [cell, stage.then] : [cell];
}

// figureSchema leaves out the keys that a figure's kind does not take. Its parts may be of any kinds.
function figureSchema(cell, text) {
  const kind = text.match(/\bkind: +(\w+)/)?.[1];
  if (!kind || /\bparts:/.test(text)) return cell;
  const properties = Object.entries(cell.properties).filter(([key]) => kindsOfKeys[key]?.includes(kind) ?? true);
  return {...cell, properties: Object.fromEntries(properties)};
}
