import { Button } from '@mantine/core';
import type { EventView } from '@roomlog/contracts';
import { useState, type ReactNode } from 'react';
import { useUser } from '../session/session.js';
import { EventDialog } from './EventDialog.js';
import { stepsFor, type EventStep } from './standing.js';
import { wordsFor } from './step-words.js';
import type { Venues } from './venues.js';

export function EventActions({ event, venues }: { event: EventView; venues: Venues }): ReactNode {
  const [asking, setAsking] = useState<EventStep>();
  return (
    <>
      {stepsFor(event, useUser()).map((step) => (
        <Button
          key={step}
          variant={step === 'confirm' || step === 'restore' ? 'filled' : 'default'}
          onClick={() => setAsking(step)}
        >
          {wordsFor(step).name}
        </Button>
      ))}
      {asking && <EventDialog step={asking} event={event} venues={venues} onClose={() => setAsking(undefined)} />}
    </>
  );
}
