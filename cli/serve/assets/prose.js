// A cell that is one block of prose, "text: |", is edited as plain Markdown.

const INDENT = '  ';

export function isProse(cell) {
  const [header, ...lines] = cell.split('\n');
  const isIndented = lines.every(line => line === '' || line.startsWith(INDENT));
  const isDeeper = lines.find(line => line !== '')?.startsWith(`${INDENT} `);
  return isIndented && (header === 'text: |2' || (header === 'text: |' && !isDeeper));
}

export function toMarkdown(cell) {
  const lines = cell.split('\n').slice(1);
  return lines.map(line => line.slice(INDENT.length)).join('\n');
}

// fromMarkdown states the block's indentation if the text begins with a space or a tab, since YAML cannot tell it then.
export function fromMarkdown(markdown) {
  const header = /^\n*[ \t]/.test(markdown) ? 'text: |2' : 'text: |';
  const lines = markdown.split('\n').map(line => line && INDENT + line);
  return [header, ...lines].join('\n');
}
