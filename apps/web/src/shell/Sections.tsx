import { Link, type LinkProps } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import classes from './Sections.module.css';

interface Props {
  label: string;
  sections: readonly { to: LinkProps['to']; label: string }[];
}

/** Tabs between pages that belong together. */
export function Sections({ label, sections }: Props): ReactNode {
  return (
    <nav className={classes.sections} aria-label={label}>
      {sections.map((section) => (
        <Link key={section.to} to={section.to} activeOptions={{ includeSearch: false }}>
          {section.label}
        </Link>
      ))}
    </nav>
  );
}
