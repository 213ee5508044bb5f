import type { ReactNode } from 'react';

export function Floors(): ReactNode {
  return null;
}
