import type { ReactNode } from 'react';

export function RoomCodes(): ReactNode {
  return null;
}
