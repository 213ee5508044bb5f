import type { ReactNode } from 'react';

export function Screens(): ReactNode {
  return null;
}
