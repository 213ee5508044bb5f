import { Button, Loader } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, type ReactNode } from 'react';
import { Failure } from '../shell/states.js';
import { pageBeforeVisit, returnFromCompany } from './company-visit.js';
import { Doorway } from './Doorway.js';

/** Where the company's provider sends the browser back to. */
export function CompanyReturnPage(): ReactNode {
  // The provider's code works only once.
  const { isSuccess, error } = useQuery({
    queryKey: ['company-return'],
    queryFn: returnFromCompany,
    retry: false,
    staleTime: 'static',
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  useEffect(() => {
    if (isSuccess) location.replace(pageBeforeVisit());
  }, [isSuccess]);
  return (
    <Doorway title={error ? t('You are not signed in') : t('Signing you in')}>
      <Failure error={error} />
      {error ? (
        <Button component="a" href={pageBeforeVisit()} variant="default" size="md">
          {t('Back to sign-in')}
        </Button>
      ) : (
        <Loader mx="auto" aria-hidden />
      )}
    </Doorway>
  );
}
