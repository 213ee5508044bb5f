import { Alert } from '@mantine/core';
import { IconCloudOff } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';

/** The form hides the page's own notice. */
export function CutOffNote({ isNew }: { isNew: boolean }): ReactNode {
  return (
    <Alert role="note" color="orange" py="xs" icon={<IconCloudOff />}>
      {isNew
        ? t('This site is cut off. It can queue the request, but not confirm it.')
        : t('This site is cut off. A booking cannot be changed until the link returns.')}
    </Alert>
  );
}
