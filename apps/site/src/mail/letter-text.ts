import type { Letter } from './letter.js';

export function letterAsText({ hotel, paragraphs, facts, action, smallPrint, unsubscribe }: Letter): string {
  const width = Math.max(0, ...facts.map(({ label }) => label.length)) + 3;
  const indent = `\n  ${' '.repeat(width)}`;
  const rows = facts.map(({ label, value, was }) => {
    const lines = was ? `${value}\n(was ${was})` : value;
    return `  ${(label && `${label}:`).padEnd(width)}${lines.replaceAll('\n', indent)}`;
  });
  const blocks = [
    ...paragraphs,
    ...(rows.length > 0 ? [rows.join('\n')] : []),
    ...(action ? [`${action.label}:\n${action.url}`] : []),
    `Kind regards,\n${hotel}`,
    `-- \n${smallPrint}${unsubscribe ? `\n${unsubscribe.label}:\n${unsubscribe.url}` : ''}`,
  ];
  return `${blocks.join('\n\n')}\n`;
}
