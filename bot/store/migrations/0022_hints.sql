-- A hint lasts a few seconds, and nothing is stored about it.
ALTER TABLE messages DROP COLUMN unconfirmed_nonces;
