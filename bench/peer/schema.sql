CREATE EXTENSION IF NOT EXISTS btree_gist;
DROP TABLE IF EXISTS booking_history, bookings, rooms, sessions;

CREATE TABLE sessions (
  token_hash bytea PRIMARY KEY,
  user_id text NOT NULL,
  user_name text NOT NULL,
  expires timestamptz NOT NULL
);

-- GiST compares integers much faster than text, so a room has a number beside its id.
CREATE TABLE rooms (
  number integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  id text NOT NULL UNIQUE,
  hotel_id text NOT NULL
);

-- No foreign keys: each would add a lookup and a row lock to every booking, and the service checks the room.
CREATE TABLE bookings (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  room integer NOT NULL,
  period tstzrange NOT NULL,
  status text NOT NULL DEFAULT 'confirmed',
  version integer NOT NULL DEFAULT 1,
  private boolean NOT NULL,
  booked_by text NOT NULL,
  title text NOT NULL,
  customer_name text,
  customer_phone text,
  customer_id_number text,
  EXCLUDE USING gist (room WITH =, period WITH &&) WHERE (status = 'confirmed')
);

CREATE TABLE booking_history (
  booking_id bigint NOT NULL,
  version integer NOT NULL,
  type text NOT NULL,
  at timestamptz NOT NULL DEFAULT now(),
  actor text NOT NULL,
  room integer NOT NULL,
  period tstzrange NOT NULL,
  PRIMARY KEY (booking_id, version)
);
