import type { ReactNode } from 'react';

export function RollCallPage(): ReactNode {
  return null;
}
