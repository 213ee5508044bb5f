import type { ReactNode } from 'react';

export function DesksPage(): ReactNode {
  return null;
}
