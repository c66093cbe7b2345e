-- The Discord application that the database belongs to. It has one row after the first start.
CREATE TABLE application (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    id INTEGER NOT NULL
);
