--liquibase formatted sql

--changeset sluice:schedules splitStatements:false
SELECT 1;
