import { z } from 'zod';
import { hotel, roomType } from '../directory.js';
import { apiKeyView } from './accounts.js';
import { relocationView } from './across-rooms.js';
import { bookingView, draftClosedView } from './booking-views.js';
import { roomView, signedOutView, userView } from './directory.js';
import { printingView } from './day-sheet.js';
import { faultView } from './faults.js';
import { floorView } from './floors.js';
import { screenView } from './screens.js';
import { visitView } from './visits.js';
import { eventView } from './gatherings.js';
import { touched } from './policies.js';
import { mailView, resentView, subscriptionView, unreadView } from './subscriptions.js';

export const changedHotel = hotel.extend({ touched: touched.optional() });
export const changedRoom = roomView.extend({ touched: touched.optional() });

/** What a status URL gives, which is that of any write. */
export const anyAnswer = z
  .union([
    bookingView,
    eventView,
    relocationView,
    draftClosedView,
    changedHotel,
    changedRoom,
    roomType,
    userView,
    apiKeyView,
    signedOutView,
    subscriptionView,
    unreadView,
    resentView,
    mailView,
    floorView,
    screenView,
    visitView,
    faultView,
    printingView,
  ])
  .meta({ id: 'AnyAnswer' });
