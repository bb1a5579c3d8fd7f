-- Shapes rather than patterns: PostgreSQL keeps 32 compiled patterns, and a column of countries would need more.
CREATE OR REPLACE FUNCTION dq.postal_shapes(country text) RETURNS jsonb LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN '{
    "AD": ["AA999"], "AL": ["9999"], "AR": ["9999", "A9999", "A9999AAA"], "AT": ["9999"], "AU": ["9999"],
    "BA": ["99999"], "BD": ["9999"], "BE": ["9999"], "BG": ["9999"], "BR": ["99999-999", "99999999"],
    "BY": ["999999"], "CA": ["A9A 9A9", "A9A9A9"], "CH": ["9999"], "CL": ["999-9999", "9999999"], "CN": ["999999"],
    "CO": ["999999"], "CY": ["9999"], "CZ": ["999 99", "99999"], "DE": ["99999"], "DK": ["9999"], "DO": ["99999"],
    "DZ": ["99999"], "EC": ["999999"], "EE": ["99999"], "ES": ["99999"], "FI": ["99999"], "FO": ["999"],
    "FR": ["99999", "99 999"], "GE": ["9999"], "GG": ["AA9 9AA", "AA99AA", "AA99 9AA", "AA999AA"], "GL": ["9999"],
    "GR": ["999 99", "99999"], "GT": ["99999"], "GU": ["99999", "99999-9999", "99999 9999"], "HR": ["99999"],
    "HU": ["9999"], "ID": ["99999"], "IL": ["99999", "9999999"], "IM": ["AA9 9AA", "AA99AA", "AA99 9AA", "AA999AA"],
    "IN": ["999999"], "IS": ["999"], "IT": ["99999"], "JE": ["AA9 9AA", "AA99AA", "AA99 9AA", "AA999AA"],
    "JO": ["99999"], "JP": ["999-9999", "9999999"], "KE": ["99999"], "KR": ["99999"], "KW": ["99999"],
    "LI": ["9999"], "LK": ["99999"], "LT": ["99999", "AA-99999"], "LU": ["9999", "A-9999"],
    "LV": ["9999", "AA-9999"], "MA": ["99999"], "MC": ["99999"], "MD": ["9999", "AA-9999"], "ME": ["99999"],
    "MG": ["999"], "MK": ["9999"], "MT": ["AAA 9999", "AAA9999", "AAA 99", "AAA99"], "MX": ["99999"],
    "MY": ["99999"], "NG": ["999999"], "NL": ["9999 AA", "9999AA"], "NO": ["9999"], "NP": ["99999"], "NZ": ["9999"],
    "PG": ["999"], "PH": ["9999"], "PK": ["99999"], "PL": ["99-999"], "PR": ["99999", "99999-9999", "99999 9999"],
    "PT": ["9999-999"], "RO": ["999999"], "RS": ["99999", "999999"], "RU": ["999999"], "SA": ["99999", "99999-9999"],
    "SE": ["999 99", "99999"], "SG": ["999999"], "SI": ["9999"], "SK": ["999 99", "99999"], "SM": ["99999"],
    "TH": ["99999"], "TN": ["9999"], "TR": ["99999"], "TW": ["999", "99999", "999999", "999-99", "999-999"],
    "UA": ["99999"], "US": ["99999", "99999-9999", "99999 9999"], "UY": ["99999"], "UZ": ["999999"], "VA": ["99999"],
    "VE": ["9999"], "VI": ["99999", "99999-9999", "99999 9999"], "VN": ["99999", "999999"], "XK": ["99999"],
    "ZA": ["9999"],
    "GB": [
        "A9 9AA", "A99AA", "A99 9AA", "A999AA", "A9A 9AA", "A9A9AA", "AA9 9AA", "AA99AA", "AA99 9AA", "AA999AA",
        "AA9A 9AA", "AA9A9AA"],
    "IE": [
        "A99 AAAA", "A99AAAA", "A99 AAA9", "A99AAA9", "A99 AA9A", "A99AA9A", "A99 AA99", "A99AA99", "A99 A9AA",
        "A99A9AA", "A99 A9A9", "A99A9A9", "A99 A99A", "A99A99A", "A99 A999", "A99A999", "A99 9AAA", "A999AAA",
        "A99 9AA9", "A999AA9", "A99 9A9A", "A999A9A", "A99 9A99", "A999A99", "A99 99AA", "A9999AA", "A99 99A9",
        "A9999A9", "A99 999A", "A99999A", "A99 9999", "A999999", "A9A AAAA", "A9AAAAA", "A9A AAA9", "A9AAAA9",
        "A9A AA9A", "A9AAA9A", "A9A AA99", "A9AAA99", "A9A A9AA", "A9AA9AA", "A9A A9A9", "A9AA9A9", "A9A A99A",
        "A9AA99A", "A9A A999", "A9AA999", "A9A 9AAA", "A9A9AAA", "A9A 9AA9", "A9A9AA9", "A9A 9A9A", "A9A9A9A",
        "A9A 9A99", "A9A9A99", "A9A 99AA", "A9A99AA", "A9A 99A9", "A9A99A9", "A9A 999A", "A9A999A", "A9A 9999",
        "A9A9999"]
}'::jsonb -> upper(country COLLATE "C");
COMMENT ON FUNCTION dq.postal_shapes IS 'How a country writes postal codes, with 9 for a digit and A for a letter. NULL if not known.';

-- The planner calls it on a constant, so a misspelt country is found before any row is read.
CREATE OR REPLACE FUNCTION dq.require_postal_shapes(country text) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
BEGIN
    IF dq.postal_shapes(country) IS NULL THEN
        RAISE invalid_parameter_value USING
            MESSAGE = format('the postal codes of country %s are not known', country),
            HINT = 'Give a two-letter ISO code such as GB, or use a Format rule with a pattern.';
    END IF;
    RETURN dq.postal_shapes(country);
END
$$;
COMMENT ON FUNCTION dq.require_postal_shapes IS 'As dq.postal_shapes, and an error if the country is not known.';
