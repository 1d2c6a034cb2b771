<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
Admission Date :
2033-09-14
Discharge Date :
2033-09-16

He had chest pain and dyspnea .
He then took aspirin .
A stress test followed on 2033-09-15 .
]]></TEXT>
<TAGS>
<EVENT id="E0" start="65" end="75" text="chest pain" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E1" start="80" end="87" text="dyspnea" modality="FACTUAL" polarity="POS" type="PROBLEM" />
<EVENT id="E2" start="103" end="110" text="aspirin" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<EVENT id="E3" start="115" end="126" text="stress test" modality="FACTUAL" polarity="POS" type="TEST" />
<TIMEX3 id="T0" start="18" end="28" text="2033-09-14" type="DATE" val="2033-09-14" mod="NA" />
<TIMEX3 id="T1" start="46" end="56" text="2033-09-16" type="DATE" val="2033-09-16" mod="NA" />
<TIMEX3 id="T2" start="139" end="149" text="2033-09-15" type="DATE" val="2033-09-15" mod="NA" />
<TLINK id="TL0" fromID="E0" fromText="chest pain" toID="E1" toText="dyspnea" type="OVERLAP" />
<TLINK id="TL1" fromID="E0" fromText="chest pain" toID="E2" toText="aspirin" type="BEFORE" />
<TLINK id="TL2" fromID="E1" fromText="dyspnea" toID="E2" toText="aspirin" type="BEFORE" />
<TLINK id="TL3" fromID="E3" fromText="stress test" toID="E2" toText="aspirin" type="AFTER" />
<TLINK id="TL4" fromID="E0" fromText="chest pain" toID="E3" toText="stress test" type="BEFORE" />
<TLINK id="TL5" fromID="E3" fromText="stress test" toID="T2" toText="2033-09-15" type="OVERLAP" />
<TLINK id="SECTIME0" fromID="E0" fromText="chest pain" toID="T0" toText="2033-09-14" type="BEFORE" />
<TLINK id="SECTIME1" fromID="E3" fromText="stress test" toID="T1" toText="2033-09-16" type="BEFORE" />
<SECTIME id="S0" start="18" end="28" text="2033-09-14" type="ADMISSION" dvalue="2033-09-14" />
<SECTIME id="S1" start="46" end="56" text="2033-09-16" type="DISCHARGE" dvalue="2033-09-16" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>
