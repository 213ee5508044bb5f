import { Paper } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconMapQuestion } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { Empty, Loading } from '../shell/states.js';
import classes from './guests.module.css';
import { Trouble } from './Trouble.js';

interface Props {
  hotel?: string;
  lead?: string;
  narrow?: boolean;
  children: ReactNode;
}

/** It bears the hotel's name, and not ours. */
export function Frame({ hotel, lead, narrow, children }: Props): ReactNode {
  useDocumentTitle(hotel ? t('Meeting rooms · {{hotel}}', { hotel }) : t('Meeting rooms'));
  return (
    <div className={classes.page} data-narrow={narrow}>
      <header className={classes.banner}>
        <div>
          {hotel && <p className={classes.kicker}>{t('Meeting rooms')}</p>}
          <h1>{hotel ?? t('Meeting rooms')}</h1>
          {lead && <p>{lead}</p>}
        </div>
      </header>
      <main>{children}</main>
    </div>
  );
}

interface Absence {
  query: UseQueryResult;
  title: string;
  children: string;
}

/** In place of a page that is loading, has failed, or is not there. */
export function NoPage({ query: { error, refetch }, title, children }: Absence): ReactNode {
  const { status } = problemIn(error) ?? {};
  return (
    <Frame narrow>
      <Paper withBorder radius="lg" p="md">
        {!error && <Loading />}
        {status === 404 || status === 400 ? (
          <Empty icon={IconMapQuestion} title={title}>
            {children}
          </Empty>
        ) : (
          <Trouble error={error} retry={refetch} />
        )}
      </Paper>
    </Frame>
  );
}
