import { useHash } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { HotelPage } from './HotelPage.js';
import { RequestPage } from './RequestPage.js';

/** `/guest/HOTEL`, and `/guest/HOTEL/request#TOKEN`. */
export default function GuestPages(): ReactNode {
  const [, , hotelId = '', page] = location.pathname.split('/');
  const token = useHash({ getInitialValueInEffect: false })[0].slice(1);
  return page === 'request' ? <RequestPage key={token} token={token} /> : <HotelPage id={hotelId} />;
}
