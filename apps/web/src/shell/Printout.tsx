import { useWindowEvent } from '@mantine/hooks';
import { useEffect, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import classes from './Printout.module.css';

/** Opens the print dialog for its children, in place of the page. They are never on screen. */
export function Printout({ children, onDone }: { children: ReactNode; onDone: () => void }): ReactNode {
  useEffect(() => {
    const frame = requestAnimationFrame(() => print());
    return () => cancelAnimationFrame(frame);
  }, []);
  useWindowEvent('afterprint', onDone);
  return createPortal(<div className={classes.printout}>{children}</div>, document.body);
}
