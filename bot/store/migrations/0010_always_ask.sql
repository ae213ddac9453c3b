-- Quick mode was the default, so a row that has it shows no choice of its owner's.
UPDATE players SET always_ask = 1;
