// A file's texts are made to fit a booking's limits, as none of them is a reason to lose the booking.

/* oxlint-disable no-control-regex */
const NOT_IN_A_LINE = /[\x00-\x08\x0a-\x1f\x7f-\x9f\p{Surrogate}]+/gu;
const NOT_IN_PARAGRAPHS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\p{Surrogate}]+/gu;

function cut(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/\p{Surrogate}$/u, '')}…`;
}

export function asLine(text: string, most: number): string {
  return cut(text.replace(NOT_IN_A_LINE, ' ').trim(), most);
}

export function asParagraphs(text: string, most: number): string {
  return cut(text.replace(NOT_IN_PARAGRAPHS, ' ').trim(), most);
}
