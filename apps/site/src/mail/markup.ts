/** HTML that only `markup` can make, so that a plain string is always text. */
class Markup {
  constructor(readonly source: string) {}
}
export type { Markup };

type Part = Markup | string | undefined | readonly Part[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

function sourceOf(part: Part = ''): string {
  if (typeof part === 'string') return part.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
  return part instanceof Markup ? part.source : part.map((each) => sourceOf(each)).join('');
}

export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...parts.map((part) => sourceOf(part))));
}
