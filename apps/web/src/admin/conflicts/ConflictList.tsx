import { Anchor, Text } from '@mantine/core';
import type { Conflict } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { titleOf } from '../../history/labels.js';
import { useRoomNames } from '../../rooms/room-names.js';
import { ruleName } from '../../rules/rule-names.js';
import { formatPeriod } from '../../time/wall-clock.js';
import classes from './ConflictList.module.css';

interface Props {
  conflicts: Conflict[];
  /** Inside a form, whose content must outlast a look at a booking. */
  inForm?: boolean;
}

export function ConflictList({ conflicts, inForm }: Props): ReactNode {
  return (
    <ul className={classes.list} data-in-form={inForm}>
      {conflicts.map((conflict) => (
        <Row key={conflict.id} conflict={conflict} inForm={inForm} />
      ))}
    </ul>
  );
}

function Row({ conflict, inForm }: { conflict: Conflict; inForm?: boolean }): ReactNode {
  const { id, roomId, hotelId, customer, obstacle } = conflict;
  const roomName = useRoomNames(hotelId);
  return (
    <li>
      <div>
        <Anchor
          size="sm"
          fw={600}
          target={inForm ? '_blank' : undefined}
          renderRoot={(link) => <Link to="/bookings/$id" params={{ id }} {...link} />}
        >
          {titleOf(conflict)}
        </Anchor>
        <Text size="xs" c="dimmed">
          {[formatPeriod(conflict), roomName(roomId), customer?.name].filter(Boolean).join(' · ')}
        </Text>
      </div>
      <div>
        <Text size="sm">{ruleName(obstacle.code)}</Text>
        {!inForm && (
          <Text size="xs" c="dimmed">
            {obstacle.detail}
          </Text>
        )}
      </div>
    </li>
  );
}
