import { notifications } from '@mantine/notifications';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { t } from 'i18next';
import { explain } from '../api/problem.js';

export type Format = 'xlsx' | 'csv' | 'ics' | 'jsonl';

export interface Export {
  readonly path: string;
  readonly query?: object;
  readonly format: Format;
}

export function useExport(): UseMutationResult<void, Error, Export> {
  return useMutation({
    mutationFn: async (wanted: Export) => (await import('./download.js')).download(wanted),
    onError: (error) => notifications.show({ color: 'red', title: t('Nothing was exported'), message: explain(error) }),
  });
}
