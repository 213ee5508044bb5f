import { afterAll, beforeAll, describe } from 'vitest';
import { bothLogs } from '../../system/deployments.js';
import { MailServer } from '../../system/mail-server.js';
import { quickToNotice } from '../cut-off-site.js';
import { useHotelChain } from '../hotel-chain.js';
import { figures } from './analytics.js';
import { daySheets } from './day-sheet.js';
import { faults } from './faults.js';
import { desks, floors } from './floors-and-desks.js';
import { screens } from './screens.js';
import { visitors } from './visitors.js';

let smtp: MailServer;
beforeAll(async () => {
  smtp = await MailServer.start();
});
afterAll(() => smtp[Symbol.asyncDispose]());

describe.each(bothLogs)('$name', ({ options, skip }) => {
  describe.skipIf(skip)('the building', () => {
    const chain = useHotelChain({ ...options, settings: () => ({ mail: smtp.settings, takeover: 1000 }) });
    describe('floors', () => {
      floors(chain);
    });
    describe('desks', () => {
      desks(chain);
    });
    describe('visitors', () => {
      visitors(chain, () => smtp);
    });
    describe('faults', () => {
      faults(chain);
    });
    describe("the day's sheet", () => {
      daySheets(chain);
    });
    describe('analytics', () => {
      figures(chain);
    });
  });

  describe.skipIf(skip)('screens', () => {
    screens(useHotelChain({ ...options, settings: quickToNotice('site-2') }));
  });
});
