import type { ReactNode } from 'react';

export function DaySheetPage(): ReactNode {
  return null;
}
