import type { ReactNode } from 'react';

export function AnalyticsPage(): ReactNode {
  return null;
}
