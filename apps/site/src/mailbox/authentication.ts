/** One `method=result` of the header, with the properties that follow it. */
interface Result {
  readonly method: string;
  readonly verdict: string;
  readonly properties: ReadonlyMap<string, string>;
}

const PIECES = /\\.|[\s\S]/gs;

/**
 * The words of each clause of RFC 8601. Comments and quoted strings can hold what the sender chose, so nothing in them
 * may part a word or a clause. Nothing, if one of them is left open.
 */
function clausesOf(header: string): string[][] {
  let plain = '';
  let [depth, quoted] = [0, false];
  for (const [piece] of header.matchAll(PIECES)) {
    if (depth === 0 && piece === '"') quoted = !quoted;
    else if (!quoted && piece === '(') depth += 1;
    else if (!quoted && piece === ')') [depth, plain] = [depth - 1, `${plain} `];
    else if (depth === 0) plain += quoted || piece.length > 1 ? piece.replaceAll(/[\s;=]/g, '_') : piece;
    if (depth < 0) return [];
  }
  if (depth > 0 || quoted) return [];
  const tight = plain.toLowerCase().replaceAll(/\s+/g, ' ').replaceAll(/ ?= ?/g, '=');
  return tight.split(';').map((clause) => clause.trim().split(' '));
}

function resultOf(words: readonly string[]): Result {
  const [first, ...rest] = words.map((word) => {
    const [name = '', ...value] = word.split('=');
    return [name, value.join('=')] as const;
  });
  // Of two with one name, the first is the server's own.
  return { method: first?.[0].split('/')[0] ?? '', verdict: first?.[1] ?? '', properties: new Map(rest.toReversed()) };
}

/** The properties by which each method names the domain that it has checked. */
const CHECKED = new Map([
  ['dmarc', ['header.from']],
  ['dkim', ['header.d', 'header.i']],
  ['spf', ['smtp.mailfrom']],
]);

const domainOf = (address: string): string => address.slice(address.lastIndexOf('@') + 1).toLowerCase();

function provenDomain({ method, verdict, properties }: Result): string | undefined {
  const named = CHECKED.get(method)?.flatMap((name) => properties.get(name) ?? []) ?? [];
  return verdict === 'pass' && named[0] ? domainOf(named[0]) : undefined;
}

/**
 * Whether an Authentication-Results header is the server's, and says that the mail came from the domain of `from`.
 * Whether a subdomain will do is left to DMARC, which knows the owner's policy.
 */
export function vouchesFor(header: string, serverId: string, from: string): boolean {
  const [[id] = [], ...clauses] = clausesOf(header);
  return id === serverId.toLowerCase() && clauses.some((words) => provenDomain(resultOf(words)) === domainOf(from));
}
