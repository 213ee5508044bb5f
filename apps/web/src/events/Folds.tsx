import { useState, type ReactNode } from 'react';
import classes from './events.module.css';

/** More than these start folded, and what is folded is not drawn. */
const UNFOLDED = 60;

interface Props<Item> {
  /** In the order in which they are shown. */
  items: readonly Item[];
  groupOf: (item: Item) => string;
  headingOf: (group: string) => string;
  countOf: (count: number) => string;
  children: (item: Item) => ReactNode;
}

/** A long list, in groups that unfold. */
export function Folds<Item>({ items, groupOf, headingOf, countOf, children }: Props<Item>): ReactNode {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groupOf(item);
    if (!groups.get(group)?.push(item)) groups.set(group, [item]);
  }
  return (
    <div>
      {[...groups].map(([group, members]) => (
        <Fold key={group} heading={headingOf(group)} note={countOf(members.length)} atFirst={items.length <= UNFOLDED}>
          {() => members.map(children)}
        </Fold>
      ))}
    </div>
  );
}

interface FoldProps {
  heading: string;
  note: string;
  atFirst: boolean;
  children: () => ReactNode;
}

function Fold({ heading, note, atFirst, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(atFirst);
  return (
    <details className={classes.fold} open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <bdi>{heading}</bdi> <span>{note}</span>
      </summary>
      {open && <ul aria-label={heading}>{children()}</ul>}
    </details>
  );
}

/** A line of a programme. */
export function Entry({ when, aside, children }: { when: string; aside: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className={classes.entry}>
      <div>{when}</div>
      <div>{children}</div>
      <div>{aside}</div>
    </li>
  );
}
