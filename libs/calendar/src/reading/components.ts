// Not "^" with the flag "m", as that also ends a line at characters that a title may hold.
const LANDMARK = /\n(?:(BEGIN|END):(VEVENT|VTIMEZONE|VCALENDAR)[ \t\r]*(?=\n|$)|METHOD:([^\n]*))/gi;

/** What the components of one VCALENDAR share. A file may hold several. */
export interface Calendar {
  readonly number: number;
  /** In upper case. */
  method?: string;
}

export interface Component {
  readonly name: 'VEVENT' | 'VTIMEZONE';
  /** From 1, among the file's components of that name. */
  readonly number: number;
  readonly calendar: Calendar;
  /** What lies between its BEGIN and its END, each line after a line feed. */
  readonly text: string;
  readonly ended: boolean;
}

/** Cuts the text up without parsing it, so that no tree of the whole is held, and a bad line spoils only its event. */
export function* componentsOf(unfolded: string): Generator<Component> {
  const counts = { VEVENT: 0, VTIMEZONE: 0 };
  let calendar: Calendar = { number: 0 };
  let open: { name: Component['name']; from: number } | undefined;
  const close = ({ name, from }: NonNullable<typeof open>, to: number, ended: boolean): Component => {
    return { name, number: ++counts[name], calendar, text: unfolded.slice(from, to), ended };
  };

  for (const match of unfolded.matchAll(LANDMARK)) {
    const [line, edge, written, method] = match;
    if (!edge || !written) {
      if (!open && method) calendar.method = method.trim().toUpperCase();
      continue;
    }
    const name = written.toUpperCase();
    const begins = edge.toUpperCase() === 'BEGIN';
    if (open) yield close(open, match.index, !begins && name === open.name);
    open = undefined;
    if (!begins) continue;
    if (name === 'VEVENT' || name === 'VTIMEZONE') open = { name, from: match.index + line.length };
    else calendar = { number: calendar.number + 1 };
  }
  if (open) yield close(open, unfolded.length, false);
}
