<?xml version="1.0" encoding="UTF-8"?>
<!-- A released changeset is never edited: add one, and raise Migrator.VERSION. -->
<databaseChangeLog xmlns="http://www.liquibase.org/xml/ns/dbchangelog"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://www.liquibase.org/xml/ns/dbchangelog
        http://www.liquibase.org/xml/ns/dbchangelog/dbchangelog-latest.xsd">
  <include file="001-jobs-and-rules.sql" relativeToChangelogFile="true"/>
  <include file="002-rule-history.sql" relativeToChangelogFile="true"/>
  <include file="003-runs.sql" relativeToChangelogFile="true"/>
  <include file="004-loads.sql" relativeToChangelogFile="true"/>
  <include file="005-schedules.sql" relativeToChangelogFile="true"/>
  <include file="006-alerts.sql" relativeToChangelogFile="true"/>
  <include file="007-reject-life-cycle.sql" relativeToChangelogFile="true"/>
  <include file="008-governance.sql" relativeToChangelogFile="true"/>
  <include file="009-seals.sql" relativeToChangelogFile="true"/>
  <include file="010-fuzzy-matching.sql" relativeToChangelogFile="true"/>
  <include file="011-knowledge.sql" relativeToChangelogFile="true"/>
  <include file="012-shaping.sql" relativeToChangelogFile="true"/>
  <include file="013-source-files.sql" relativeToChangelogFile="true"/>
  <include file="014-profiles.sql" relativeToChangelogFile="true"/>
</databaseChangeLog>
