import { Alert, Button, Group, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { t } from 'i18next';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { explain } from '../api/problem.js';
import { useStore } from '../connection/store.js';
import { useUser } from '../session/session.js';
import { abandon, deliveries, resume, retryNow } from './courier.js';
import { allKept, forget } from './device.js';
import type { Errand } from './errand.js';
import { Waiting } from './Waiting.js';

const BookingDialog = lazy(async () => ({ default: (await import('../booking/BookingDialog.js')).BookingDialog }));

type Reopened = Pick<Errand, 'form' | 'replaces'> & { key: string };

/** What the user sent, or was typing, and no open form looks after: since a reload, or since they closed it. */
export function Unanswered(): ReactNode {
  const userId = useUser().id;
  const [found] = useState(() => allKept().filter((kept) => kept.userId === userId));
  const unsent = found.findLast(({ form }) => form);
  const [reopened, setReopened] = useState<Reopened | undefined>(unsent);
  const [givenUp, setGivenUp] = useState(() => found.flatMap(({ key, lapsed }) => (lapsed ? [{ key, lapsed }] : [])));
  const unattended = useStore(deliveries).filter((each) => each.userId === userId && !each.attendant);
  useEffect(() => resume(userId), [userId]);

  function giveUp(key: string, lapsed: string): void {
    abandon(key);
    setGivenUp([...givenUp, { key, lapsed }]);
  }

  function dismiss(key: string): void {
    forget(key);
    setGivenUp(givenUp.filter((each) => each.key !== key));
  }

  function closeForm(key: string): void {
    abandon(key);
    setReopened(undefined);
  }

  return (
    <>
      {unattended.map((delivery) => {
        const { key, errand, refusal, waiting } = delivery;
        if (refusal)
          return (
            <Failed key={key} title={t('Not confirmed: it was refused')} label={errand.label} why={explain(refusal)}>
              {errand.form && <Way onClick={() => setReopened({ ...errand, key })}>{t('Open the form')}</Way>}
              <Way onClick={() => abandon(key)}>{t('Dismiss')}</Way>
            </Failed>
          );
        return (
          waiting && (
            <Waiting key={key} delivery={delivery}>
              <Group gap="xs" mt="xs">
                <Way onClick={retryNow}>{t('Try now')}</Way>
                <Way onClick={() => giveUp(key, errand.label)}>{t('Stop trying')}</Way>
              </Group>
            </Waiting>
          )
        );
      })}
      {givenUp.map(({ key, lapsed }) => (
        <Failed
          key={key}
          title={t('Never answered, and no longer sent')}
          label={lapsed}
          why={t('It may have gone through. Look at the timeline before you ask again.')}
        >
          <Way onClick={() => dismiss(key)}>{t('Dismiss')}</Way>
        </Failed>
      ))}
      <Suspense>
        {reopened?.form && (
          <BookingDialog
            {...reopened.form}
            keptAs={reopened.key}
            replaces={reopened.replaces}
            onClose={() => closeForm(reopened.key)}
          />
        )}
      </Suspense>
    </>
  );
}

function Way(props: { onClick: () => void; children: string }): ReactNode {
  return <Button variant="default" size="xs" {...props} />;
}

function Failed(props: { title: string; label: string; why: string; children: ReactNode }): ReactNode {
  return (
    <Alert color="orange" icon={<IconAlertTriangle />} title={props.title} styles={{ body: { minWidth: 0 } }}>
      <Text size="sm" fw={600} style={{ overflowWrap: 'anywhere' }}>
        {props.label}
      </Text>
      <Text size="sm">{props.why}</Text>
      <Group gap="xs" mt="xs">
        {props.children}
      </Group>
    </Alert>
  );
}
