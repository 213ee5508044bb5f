import { Button } from '@mantine/core';
import type { BookingView, SeriesView } from '@roomlog/contracts';
import {
  IconArrowBackUp,
  IconArrowsExchange,
  IconCheck,
  IconClockPlus,
  IconPencil,
  IconPlayerStop,
  IconPrinter,
  IconThumbDown,
  IconUserCheck,
  IconX,
  type Icon,
} from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { BookingDialog } from '../booking/BookingDialog.js';
import { useUser } from '../session/session.js';
import { CheckIn } from './CheckIn.js';
import { InstantStep } from './InstantStep.js';
import { isOver } from './labels.js';
import {
  endsIt,
  isSwappable,
  mayChange,
  needsNoAsking,
  nextSteps,
  stands,
  suitsSeries,
  type Step,
} from './next-steps.js';
import { wordsFor } from './step-words.js';
import { StepDialog } from './StepDialog.js';
import { SwapDialog } from './SwapDialog.js';

const ICONS: Record<Step, Icon> = {
  confirm: IconCheck,
  approve: IconCheck,
  restore: IconArrowBackUp,
  'check-in': IconUserCheck,
  extend: IconClockPlus,
  end: IconPlayerStop,
  decline: IconThumbDown,
  cancel: IconX,
};

type Errand = Step | 'change' | 'swap';

interface Props {
  booking: BookingView;
  roomName: string | undefined;
  /** On a series' own page, where the booking is the occurrence that stands for it. */
  series: SeriesView | undefined;
  mayPrint: boolean;
}

/** All that the booking's status and the user's role allow. */
export function Actions({ booking, roomName, series, mayPrint }: Props): ReactNode {
  const user = useUser();
  // A series' next date may become another while a dialog is open. The dialog is for the one that it was opened on.
  const [asked, setAsked] = useState<{ what: Errand; of: BookingView }>();
  const subject = asked?.of.id === booking.id ? booking : asked?.of;
  const close = (): void => setAsked(undefined);
  const steps = nextSteps(user, booking).filter((step) => !series || suitsSeries(step));
  const onward = steps.filter((step) => !endsIt(step));
  // A member could swap only with another booking of their own.
  const maySwap = !series && isSwappable(booking) && !isOver(booking) && user.may('serve', booking.hotelId);

  function buttonFor(step: Step): ReactNode {
    const Picture = ICONS[step];
    const looks = {
      variant: step === onward[0] ? 'filled' : 'default',
      c: endsIt(step) ? 'var(--mantine-color-error)' : undefined,
      leftSection: <Picture size={16} />,
    };
    if (step === 'check-in') return <CheckIn key={step} booking={booking} {...looks} />;
    if (needsNoAsking(step, booking)) return <InstantStep key={step} step={step} booking={booking} {...looks} />;
    return (
      <Button key={step} {...looks} onClick={() => setAsked({ what: step, of: booking })}>
        {wordsFor(step, booking).name}
      </Button>
    );
  }

  function dialogFor(what: Errand, of: BookingView): ReactNode {
    if (what === 'change') return <BookingDialog booking={{ ...of, series }} onClose={close} />;
    if (what === 'swap') return <SwapDialog booking={of} onClose={close} />;
    return <StepDialog step={what} booking={of} roomName={roomName} scope={series ? 'all' : 'this'} onClose={close} />;
  }

  return (
    <>
      {onward.map(buttonFor)}
      {stands(booking) && mayChange(user, booking) && (
        <Button
          variant={onward.length > 0 ? 'default' : 'filled'}
          leftSection={<IconPencil size={16} />}
          onClick={() => setAsked({ what: 'change', of: booking })}
        >
          {t('Change')}
        </Button>
      )}
      {maySwap && (
        <Button
          variant="default"
          leftSection={<IconArrowsExchange size={16} />}
          onClick={() => setAsked({ what: 'swap', of: booking })}
        >
          {t('Swap rooms')}
        </Button>
      )}
      {mayPrint && (
        <Button variant="default" leftSection={<IconPrinter size={16} />} onClick={() => print()}>
          {t('Print')}
        </Button>
      )}
      {steps.filter(endsIt).map(buttonFor)}
      {asked && subject && dialogFor(asked.what, subject)}
    </>
  );
}
