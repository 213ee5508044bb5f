import type { ReactNode } from 'react';

export function VisitorsPage(): ReactNode {
  return null;
}
