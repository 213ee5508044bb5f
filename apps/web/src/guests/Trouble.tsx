import { Alert, Button } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { problemIn } from '../api/problem.js';

/** Nothing, while there is no error. The site words its answers on these routes for guests. */
export function Trouble({ error, retry }: { error: unknown; retry?: () => unknown }): ReactNode {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle />}>
      {problemIn(error)?.detail ?? t('The hotel cannot be reached. Check your connection, then try again.')}
      {retry && (
        <Button variant="default" size="xs" display="block" mt="xs" onClick={() => void retry()}>
          {t('Try again')}
        </Button>
      )}
    </Alert>
  );
}
