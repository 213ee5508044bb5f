import type { ComponentProps, ReactNode } from 'react';
import classes from './Shell.module.css';

/** How many things wait behind a link. Nothing, while none does. */
export function Count({ count, ...span }: { count: number } & ComponentProps<'span'>): ReactNode {
  if (count === 0) return null;
  return (
    <span className={classes.count} {...span}>
      {count > 99 ? '99+' : count}
    </span>
  );
}
