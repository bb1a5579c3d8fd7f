--liquibase formatted sql

--changeset sluice:alerts splitStatements:false
SELECT 1;
