<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
Admission Date :
2030-11-12
Discharge Date :
2030-11-15

He had a fall at home .
An H&P showed hip pain .
He then had surgery .
There was no fever afterwards .
]]></TEXT>
<TAGS>
<EVENT id="E0" start="67" end="71" text="fall" modality="FACTUAL" polarity="POS" type="OCCURRENCE" />
<EVENT id="E1" start="85" end="88" text="H&P" modality="FACTUAL" polarity="POS" type="TEST" />
<EVENT id="E2" start="96" end="104" text="hip pain" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E3" start="119" end="126" text="surgery" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<EVENT id="E4" start="142" end="147" text="fever" modality="FACTUAL" polarity="NEG" type="PROBLEM" />
<TIMEX3 id="T0" start="18" end="28" text="2030-11-12" type="DATE" val="2030-11-12" mod="NA" />
<TIMEX3 id="T1" start="46" end="56" text="2030-11-15" type="DATE" val="2030-11-15" mod="NA" />
<TLINK id="TL0" fromID="E0" fromText="fall" toID="E1" toText="H&P" type="BEFORE" />
<TLINK id="TL1" fromID="E1" fromText="H&P" toID="E2" toText="hip pain" type="OVERLAP" />
<TLINK id="TL2" fromID="E0" fromText="fall" toID="E2" toText="hip pain" type="BEFORE" />
<TLINK id="TL3" fromID="E1" fromText="H&P" toID="E3" toText="surgery" type="BEFORE" />
<TLINK id="TL4" fromID="E0" fromText="fall" toID="E3" toText="surgery" type="BEFORE" />
<TLINK id="TL5" fromID="E4" fromText="fever" toID="E3" toText="surgery" type="AFTER" />
<TLINK id="SECTIME0" fromID="E0" fromText="fall" toID="T0" toText="2030-11-12" type="BEFORE" />
<TLINK id="SECTIME1" fromID="E3" fromText="surgery" toID="T1" toText="2030-11-15" type="BEFORE" />
<SECTIME id="S0" start="18" end="28" text="2030-11-12" type="ADMISSION" dvalue="2030-11-12" />
<SECTIME id="S1" start="46" end="56" text="2030-11-15" type="DISCHARGE" dvalue="2030-11-15" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>
