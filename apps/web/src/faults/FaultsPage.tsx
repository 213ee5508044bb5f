import type { ReactNode } from 'react';

export function FaultsPage(): ReactNode {
  return null;
}
