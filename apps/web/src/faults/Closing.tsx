import { Alert, Button, Group, Stack } from '@mantine/core';
import type { FaultView } from '@roomlog/contracts';
import { IconDoorOff } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useWrite } from '../api/queries.js';
import { useHotel, useHotels } from '../hotels/hotels.js';
import { useUser } from '../session/session.js';
import { Failure } from '../shell/states.js';
import type { WallPeriod } from '../time/PeriodFields.js';
import { TimeField } from '../time/TimeField.js';
import { addDays, dayOf, formatMoment, nowAt, wallTimeOf } from '../time/wall-clock.js';

/** A severe fault offers to close its room and to move its meetings. Afterwards it offers to open it again. */
export function Closing({ fault, onClear }: { fault: FaultView; onClear: (period: WallPeriod) => void }): ReactNode {
  const { id, hotelId, severe, status, closedUntil } = fault;
  const chosen = useHotel();
  const { timeZone } = useHotels().hotels.find((hotel) => hotel.id === hotelId) ?? chosen;
  const manages = useUser().may('manage', hotelId);
  const [lastDay, setLastDay] = useState(addDays(dayOf(nowAt(timeZone)), 1));
  const [close, open] = [useWrite('PUT /faults/{id}/closure'), useWrite('DELETE /faults/{id}/closure')];
  const clear = ({ closedUntil: end }: FaultView): void => {
    if (end) onClear({ start: nowAt(timeZone), end: wallTimeOf(end) });
  };
  if (!closedUntil && !(manages && severe && status !== 'fixed')) return null;
  const title = closedUntil
    ? t('The room is closed until {{time}}', { time: formatMoment(closedUntil) })
    : t('The room can still be booked');
  return (
    <Alert role="note" color="orange" icon={<IconDoorOff />} title={title}>
      {manages && (
        <Stack gap="xs">
          {closedUntil ? (
            <Group gap="xs">
              <Button variant="default" size="xs" loading={open.isPending} onClick={() => open.mutate({ id })}>
                {t('Open it again')}
              </Button>
              {status !== 'fixed' && (
                <Button variant="default" size="xs" onClick={() => clear(fault)}>
                  {t('Move its meetings')}
                </Button>
              )}
            </Group>
          ) : (
            <Group gap="xs" align="flex-end">
              <TimeField type="date" label={t('Last day closed')} value={lastDay} onChange={setLastDay} />
              <Button
                loading={close.isPending}
                onClick={() => close.mutate({ id, body: { until: addDays(lastDay, 1) } }, { onSuccess: clear })}
              >
                {t('Close it, and move its meetings')}
              </Button>
            </Group>
          )}
          <Failure error={close.error ?? open.error} />
        </Stack>
      )}
    </Alert>
  );
}
