import { Alert } from '@mantine/core';
import type { FaultView } from '@roomlog/contracts';
import { IconTool } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';

/** One reading for all the rooms on a page. */
export function useOpenFaults(hotelId: string): FaultView[] {
  return useQuery(readAll('GET /faults', { query: { hotelId } })).data ?? [];
}

interface Props {
  hotelId: string;
  roomId: string;
  /** A fault in a section is one in its hall. */
  sections?: readonly string[];
}

/** What a booker should know of a room. Nothing, if all is well. */
export function OpenFaults({ hotelId, roomId, sections = [] }: Props): ReactNode {
  const faults = useOpenFaults(hotelId).filter((fault) => [roomId, ...sections].includes(fault.roomId));
  if (faults.length === 0) return null;
  const title = faults.some(({ severe }) => severe) ? t('Reported as unusable') : t('Has a fault');
  return (
    <Alert role="note" color="orange" p="xs" icon={<IconTool />} title={title} styles={{ body: { gap: 2 } }}>
      {faults.slice(0, 3).map(({ id, item, description }) => (
        <div key={id} dir="auto" style={{ overflowWrap: 'anywhere' }}>
          {[item, description?.slice(0, 200)].filter(Boolean).join(': ')}
        </div>
      ))}
    </Alert>
  );
}
