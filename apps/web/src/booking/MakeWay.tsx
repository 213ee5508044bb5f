import { Text } from '@mantine/core';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { RelocationForm } from '../relocation/RelocationForm.js';
import { ImportanceField } from '../rules/ImportanceField.js';
import { formatPeriod } from '../time/wall-clock.js';
import { announce } from './announce.js';
import type { Details } from './details.js';
import { bookingFrom } from './requests.js';

interface Props {
  details: Details;
  onBack: () => void;
  onDone: () => void;
}

/** The button that led here is gone, and the dialog may be scrolled to where it was. */
const takeFocus = (element: HTMLElement | null): void => element?.focus();

/** The form's second step, for a manager who books a room that less important meetings have. */
export function MakeWay({ details, onBack, onDone }: Props): ReactNode {
  const { roomId, ...booking } = bookingFrom(details);
  const { title, start, end, layout } = booking;
  const [importance, setImportance] = useState(booking.importance ?? 'high');
  return (
    <RelocationForm
      clearing={{ roomId, start, end, layout: layout ?? undefined, importance }}
      booking={{ ...booking, importance }}
      leaveLabel={t('Back')}
      onLeave={onBack}
      onDone={(done) => {
        if (done.booking) announce(done.booking);
        onDone();
      }}
    >
      <Text ref={takeFocus} tabIndex={-1} size="sm" c="dimmed" style={{ overflowWrap: 'anywhere', outline: 'none' }}>
        {title} · {formatPeriod(booking)}
      </Text>
      <ImportanceField
        value={importance}
        description={t('Only meetings that are less important than this one move.')}
        onChange={setImportance}
      />
    </RelocationForm>
  );
}
